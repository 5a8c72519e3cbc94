import type { Marks } from '../text/spans';
import { child, children, flagOf, integerOf, isTrue, valueOf, type XmlElement } from '../xml';

/** How a run looks, once its styles are applied. */
export interface RunFormat {
  marks: Marks;
  hidden: boolean;
  font: string | undefined;
}

/** A longer chain of styles is a loop, or was not made by a person. */
const MAX_CHAIN = 32;
/** Text that is moved up or down by this many half-points reads as raised or lowered. */
const MIN_SHIFT = 4;
const BODY_TEXT_LEVEL = 9;
const MAX_HEADING = 6;

/** The first value that a list of property elements, nearest first, gives. */
export function nearest<Value>(
  properties: (XmlElement | undefined)[],
  read: (properties: XmlElement | undefined) => Value | undefined,
): Value | undefined {
  for (const each of properties) {
    const value = read(each);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The named styles of a Word document, each of which can be based on another. */
export class Styles {
  readonly #byId: Map<string | undefined, XmlElement>;
  readonly #defaultId: string | undefined;

  constructor(root: XmlElement | undefined) {
    const styles = children(root, 'style');
    this.#byId = new Map(styles.map((style) => [style.attributes.styleId, style]));
    this.#defaultId = styles.find(
      ({ attributes }) => attributes.type === 'paragraph' && isTrue(attributes.default),
    )?.attributes.styleId;
  }

  /** A style, followed by those that it is based on. */
  chain(id: string | undefined): XmlElement[] {
    const chain: XmlElement[] = [];
    while (id !== undefined && chain.length < MAX_CHAIN) {
      const style = this.#byId.get(id);
      if (style) chain.push(style);
      id = valueOf(style, 'basedOn');
    }
    return chain;
  }

  paragraphChain(properties: XmlElement | undefined): XmlElement[] {
    return this.chain(valueOf(properties, 'pStyle') ?? this.#defaultId);
  }

  /** The level of a heading, from 1. Built-in styles have English names in every language, but not English ids. */
  headingLevel(properties: XmlElement | undefined): number | undefined {
    const outlineLevel = (each: XmlElement | undefined): number | undefined =>
      integerOf(valueOf(each, 'outlineLvl'));
    const namedLevel = (name = ''): number | undefined =>
      /^title$/i.test(name) ? 0 : /^heading ?[1-9]$/i.test(name) ? Number(name.at(-1)) - 1 : undefined;
    const level =
      outlineLevel(properties) ??
      nearest(
        this.paragraphChain(properties),
        (style) => outlineLevel(child(style, 'pPr')) ?? namedLevel(valueOf(style, 'name')),
      ) ??
      namedLevel(valueOf(properties, 'pStyle'));
    return level !== undefined && level >= 0 && level < BODY_TEXT_LEVEL
      ? Math.min(level + 1, MAX_HEADING)
      : undefined;
  }

  runFormat(own: XmlElement | undefined, paragraphChain: XmlElement[]): RunFormat {
    const ofCharacter = this.chain(valueOf(own, 'rStyle')).map((style) => child(style, 'rPr'));
    const ofParagraph = paragraphChain.map((style) => child(style, 'rPr'));
    // Emphasis from a paragraph's style is the design of the page, and would only be noise.
    const local = [own, ...ofCharacter];
    const all = [...local, ...ofParagraph];
    const flag = (properties: (XmlElement | undefined)[], name: string): boolean =>
      nearest(properties, (each) => flagOf(each, name)) ?? false;
    const value = (properties: (XmlElement | undefined)[], name: string): string =>
      nearest(properties, (each) => valueOf(each, name)) ?? 'none';
    // A character style turns such a property off again where the paragraph's style has it on.
    const toggle = (name: string): boolean =>
      flagOf(own, name) ?? flag(ofCharacter, name) !== flag(ofParagraph, name);
    return {
      marks: {
        strike: toggle('strike') || flag(all, 'dstrike'),
        highlight: value(local, 'highlight') !== 'none',
        underline: value([own], 'u') !== 'none',
        bold: flag(local, 'b'),
        italic: flag(local, 'i'),
        script: scriptOf(value(all, 'vertAlign'), value(local, 'position')),
      },
      hidden: toggle('vanish'),
      font: nearest(all, (each) => child(each, 'rFonts')?.attributes.ascii),
    };
  }
}

function scriptOf(alignment: string, position: string): Marks['script'] {
  const shift = Number.parseFloat(position) * (position.endsWith('pt') ? 2 : 1);
  if (alignment === 'superscript') return 'sup';
  if (alignment === 'subscript' || shift <= -MIN_SHIFT) return 'sub';
  return shift >= MIN_SHIFT ? 'sup' : undefined;
}
