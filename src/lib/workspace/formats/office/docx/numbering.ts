import { bulletMarker } from '../text/blocks';
import { formatNumeral } from '../text/numerals';
import { shownText } from '../text/symbols';
import { child, children, flagOf, integerOf, valueOf, type XmlElement } from '../xml';
import { nearest, type Styles } from './styles';

const LEVELS = 9;
const MAX_TEMPLATE_LENGTH = 255;

/** A `num`: one use of an abstract list, with its own changes to it. */
interface List {
  /** Lists with the same abstract list count on from each other. */
  abstractId: string | undefined;
  levels: Level[];
}

interface Level {
  element: XmlElement | undefined;
  format: string;
  start: number;
  /** The first item of the list at this level starts again, and does not count on. */
  overridesStart: boolean;
}

export interface ListItem {
  /** The number as Word shows it, or a dash. It is empty where the level shows nothing. */
  marker: string;
  isBullet: boolean;
  level: number;
  indent: number;
}

export type Lists = Map<string | undefined, List>;

export function readLists(root: XmlElement | undefined, styles: Styles): Lists {
  const byId = (name: string, id: string): Map<string | undefined, XmlElement> =>
    new Map(children(root, name).map((element) => [element.attributes[id], element]));
  const [abstracts, uses] = [byId('abstractNum', 'abstractNumId'), byId('num', 'numId')];
  const atLevel = (parent: XmlElement | undefined, name: string, level: number): XmlElement | undefined =>
    children(parent, name).find(({ attributes }) => integerOf(attributes.ilvl) === level);

  function listOf(use: XmlElement): List {
    const ownId = valueOf(use, 'abstractNumId');
    // An abstract list can stand for a list style, whose own list has the levels.
    const [style] = styles.chain(valueOf(abstracts.get(ownId), 'numStyleLink'));
    const abstractId =
      (style && valueOf(uses.get(valueOf(style, 'pPr', 'numPr', 'numId')), 'abstractNumId')) ?? ownId;
    const levels = Array.from({ length: LEVELS }, (_, level): Level => {
      const override = atLevel(use, 'lvlOverride', level);
      const element = child(override, 'lvl') ?? atLevel(abstracts.get(abstractId), 'lvl', level);
      const start = integerOf(valueOf(override, 'startOverride'));
      return {
        element,
        format: numeralFormatOf(element) ?? 'decimal',
        start: start ?? integerOf(valueOf(element, 'start')) ?? 0,
        overridesStart: start !== undefined,
      };
    });
    return { abstractId, levels };
  }

  return new Map([...uses].map(([id, use]) => [id, listOf(use)]));
}

export function numeralFormatOf(parent: XmlElement | undefined): string | undefined {
  const { val, format } = child(parent, 'numFmt')?.attributes ?? {};
  return format ?? val;
}

/** Counts the items of lists as Word does. The file stores no numbers, only the rules for them. */
export class Numbering {
  /** The present number at each level, by abstract list. A level that has not begun has none. */
  readonly #counters = new Map<string | undefined, (number | undefined)[]>();
  readonly #begun = new Set<Level>();

  constructor(private readonly lists: Lists) {}

  /** Counts a paragraph, given its properties and its chain of styles. Undefined if it is in no list. */
  next(properties: XmlElement | undefined, styles: XmlElement[]): ListItem | undefined {
    const ofStyles = styles.map((style) => child(style, 'pPr'));
    const list = this.lists.get(
      nearest([properties, ...ofStyles], (each) => valueOf(each, 'numPr', 'numId')),
    );
    if (!list) return undefined;
    const level = integerOf(valueOf(properties, 'numPr', 'ilvl')) ?? levelOfStyle(list, styles);
    const element = list.levels[level]?.element;
    if (!element) return undefined;
    const counters = this.#count(list, level);
    const template = shownText(
      (valueOf(element, 'lvlText') ?? '').slice(0, MAX_TEMPLATE_LENGTH),
      child(element, 'rPr', 'rFonts')?.attributes.ascii,
    );
    const number = template.replace(/%([1-9])/g, (_, digit: string) => {
      const { format, start } = list.levels[Number(digit) - 1] as Level;
      // Legal numbering shows every level in digits, as in "Article II" and then "2.1".
      const inDigits = flagOf(element, 'isLgl') && format !== 'decimalZero';
      return formatNumeral(counters[Number(digit) - 1] ?? start, inDigits ? 'decimal' : format);
    });
    const isBullet = list.levels[level]?.format === 'bullet';
    const indent = nearest([properties, child(element, 'pPr'), ...ofStyles], (each) => {
      const { left, start } = child(each, 'ind')?.attributes ?? {};
      return integerOf(left ?? start);
    });
    return {
      marker: isBullet ? bulletMarker(template) : number.trim(),
      isBullet,
      level,
      indent: indent ?? 0,
    };
  }

  #count(list: List, current: number): (number | undefined)[] {
    const counters = this.#counters.get(list.abstractId) ?? [];
    this.#counters.set(list.abstractId, counters);
    list.levels.forEach((level, index) => {
      const count = counters[index];
      if (index < current) counters[index] = count ?? level.start;
      else if (index === current) {
        const restarts = count === undefined || (level.overridesStart && !this.#begun.has(level));
        counters[index] = restarts ? level.start : count + 1;
        this.#begun.add(level);
      }
      // `lvlRestart` names the deepest level, counted from 1, after which a level starts again.
      else if (current < (integerOf(valueOf(level.element, 'lvlRestart')) ?? LEVELS))
        counters[index] = undefined;
    });
    return counters;
  }
}

/** A style is linked to its level by that level's `pStyle`, or by its own `ilvl`. */
function levelOfStyle(list: List, styles: XmlElement[]): number {
  const level = nearest(styles, (style) => {
    const linked = list.levels.findIndex(
      ({ element }) => valueOf(element, 'pStyle') === style?.attributes.styleId,
    );
    return linked >= 0 ? linked : integerOf(valueOf(style, 'pPr', 'numPr', 'ilvl'));
  });
  return level ?? 0;
}
