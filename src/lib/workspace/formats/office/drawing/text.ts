import { writeMath } from '../math/tex';
import type { Part } from '../package';
import { bulletMarker, joinBlocks, listPrefix, type Block } from '../text/blocks';
import { formatNumeral } from '../text/numerals';
import { writeSpans, type Marks, type Span } from '../text/spans';
import { shownText } from '../text/symbols';
import { child, children, integerOf, isTrue, type XmlElement } from '../xml';
import { addressOf } from './source';

export interface TextOptions {
  /** The list styles that the text inherits from a layout or a master, nearest first. */
  listStyles?: (XmlElement | undefined)[];
  slideNumber?: number;
  /** Leaves out bullets and emphasis, as for a title. */
  plain?: boolean;
}

const MAX_LEVEL = 8;
const BULLETS = new Set(['buNone', 'buChar', 'buBlip', 'buAutoNum']);

/** Word's names for the numerals with which the names of automatic numbers begin, such as `alphaLcParenR`. */
const NUMERALS = Object.entries({
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
  circleNum: 'decimalEnclosedCircle',
  ea1: 'chineseCounting',
  hebrew2: 'hebrew2',
  thaiNum: 'thaiNumbers',
  hindiNum: 'hindiNumbers',
});

/** Writes the text of a DrawingML shape or table cell, with its bullets and automatic numbers. */
export function writeTextBody(body: XmlElement | undefined, part: Part, options: TextOptions = {}): string {
  const listStyles = [child(body, 'lstStyle'), ...(options.listStyles ?? [])];
  /** For each level, the kind of automatic number that is running, and how many items it has had. */
  const counters: { kind: string; count: number }[] = [];

  function markerOf(properties: (XmlElement | undefined)[], level: number): string | undefined {
    const settings = properties.flatMap((each) => each?.children ?? []);
    const bullet = settings.find(({ name }) => BULLETS.has(name));
    const previous = counters[level];
    counters.length = level;
    if (!bullet || bullet.name === 'buNone' || options.plain) return undefined;
    const { char = '', type = '', startAt } = bullet.attributes;
    if (bullet.name !== 'buAutoNum')
      return bulletMarker(
        shownText(char, settings.find(({ name }) => name === 'buFont')?.attributes.typeface),
      );
    const start = integerOf(startAt) ?? 1;
    const kind = `${type} ${start}`;
    const count = previous?.kind === kind ? previous.count + 1 : 1;
    counters[level] = { kind, count };
    return automaticNumber(type, start + count - 1);
  }

  return joinBlocks(
    children(body, 'p').map((paragraph): Block => {
      const own = child(paragraph, 'pPr');
      const level = Math.min(Math.max(integerOf(own?.attributes.lvl) ?? 0, 0), MAX_LEVEL);
      const inherited = listStyles.map((style) => child(style, `lvl${level + 1}pPr`));
      const defaults = inherited.map((properties) => child(properties, 'defRPr'));
      const text = writeSpans(paragraph.children.flatMap((run) => spansOf(run, defaults, part, options)));
      // An empty paragraph shows no bullet and takes no number.
      const marker = text && markerOf([own, ...inherited], level);
      return marker ? { markdown: listPrefix(level, marker) + text, listItem: true } : { markdown: text };
    }),
  );
}

/** The text of a title or a label, on one line. */
export function writeLine(body: XmlElement | undefined, part: Part, options: TextOptions = {}): string {
  return writeTextBody(body, part, { ...options, plain: true }).replace(/\s+/g, ' ');
}

function automaticNumber(type: string, value: number): string {
  const numeral = formatNumeral(value, NUMERALS.find(([prefix]) => type.startsWith(prefix))?.[1]);
  if (type.endsWith('ParenBoth')) return `(${numeral})`;
  if (type.endsWith('ParenR')) return `${numeral})`;
  return type.endsWith('Plain') ? numeral : `${numeral}.`;
}

function spansOf(
  run: XmlElement,
  defaults: (XmlElement | undefined)[],
  part: Part,
  options: TextOptions,
): Span[] {
  if (run.name === 'br') return [{ text: '\n', marks: {} }];
  if (run.name === 'm')
    return run.children.map((math) => ({ text: writeMath(math), marks: {}, markup: true }));
  if (run.name !== 'r' && run.name !== 'fld') return [];
  const properties = child(run, 'rPr');
  const slideNumber = run.attributes.type === 'slidenum' ? options.slideNumber : undefined;
  const stored = String(slideNumber ?? child(run, 't')?.text ?? '');
  // The symbol font applies only to characters in the private range.
  const text = shownText(stored, child(properties, 'latin')?.attributes.typeface).replace(
    /[\uf020-\uf0ff]/g,
    (symbol) => shownText(symbol, child(properties, 'sym')?.attributes.typeface),
  );
  const link = addressOf(part, child(properties, 'hlinkClick'));
  return [
    {
      text,
      marks: { link, ...marksOf(properties, defaults), ...(!options.plain && emphasisOf(properties)) },
    },
  ];
}

function marksOf(properties: XmlElement | undefined, defaults: (XmlElement | undefined)[]): Marks {
  const inherited = (name: string): string | undefined =>
    [properties, ...defaults].find((each) => each?.attributes[name] !== undefined)?.attributes[name];
  const baseline = integerOf(inherited('baseline')) ?? 0;
  return {
    strike: (inherited('strike') ?? 'noStrike') !== 'noStrike',
    script: baseline > 0 ? 'sup' : baseline < 0 ? 'sub' : undefined,
  };
}

/** Only a run's own emphasis counts. What it inherits is the design of the slide. */
function emphasisOf(properties: XmlElement | undefined): Marks {
  const { b, i, u = 'none' } = properties?.attributes ?? {};
  return {
    bold: isTrue(b),
    italic: isTrue(i),
    underline: u !== 'none',
    highlight: !!child(properties, 'highlight'),
  };
}
