import type { OfficePackage } from '../office/package';
import { isTrue, type Attributes, type XmlHandlers } from '../office/xml';
import type { TextRun } from './sheet-types';

export type RunStyle = Omit<TextRun, 'text'>;

/** A part of a string. One without a style takes that of its cell's font. */
export interface StoredRun {
  text: string;
  style?: RunStyle;
}

export type StoredString = string | StoredRun[];

/** The format writes a character that XML cannot hold as `_x000D_`, and a literal `_x` as `_x005F_x`. */
export function unescapeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

export function escapeText(text: string): string {
  // With the `u` flag, the range of surrogates matches only those that are not half of a pair.
  return text.replace(
    // eslint-disable-next-line no-control-regex
    /_(?=x[\da-fA-F]{4})|[\0-\x08\x0b-\x1f\ufffe\uffff\ud800-\udfff]/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

/** Adds what one child element of a font says to a style. */
export function applyFontProperty(style: RunStyle, name: string, { val }: Attributes): void {
  if (name === 'strike' && isTrue(val ?? '1')) style.struck = true;
  if (name === 'vertAlign' && (val === 'superscript' || val === 'subscript')) style.position = val;
}

/** Collects one string after another from the elements inside `<si>` or `<is>`. */
export class StringReader implements XmlHandlers {
  #runs: StoredRun[] = [];
  #style: RunStyle | undefined;
  #text: string | undefined;
  /** Phonetic runs are reading aids for Japanese, and no part of the cell's value. */
  #inPhonetic = false;

  open(name: string, attributes: Attributes): void {
    if (name === 't') this.#text = this.#inPhonetic ? undefined : '';
    else if (name === 'rPh') this.#inPhonetic = true;
    else if (name === 'rPr') this.#style = {};
    else if (this.#style) applyFontProperty(this.#style, name, attributes);
  }

  text(text: string): void {
    if (this.#text !== undefined) this.#text += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.#inPhonetic = false;
    else if (name === 'r') this.#style = undefined;
    else if (name === 't' && this.#text !== undefined) {
      this.#runs.push({ text: unescapeText(this.#text), style: this.#style });
      this.#text = undefined;
    }
  }

  take(): StoredString {
    const runs = this.#runs;
    this.#runs = [];
    return runs.some(({ style }) => style) ? runs : runs.map(({ text }) => text).join('');
  }
}

export async function readSharedStrings(
  file: OfficePackage,
  path: string | undefined,
): Promise<StoredString[]> {
  const strings: StoredString[] = [];
  if (!path || !file.entry(path)) return strings;
  const reader = new StringReader();
  const steps = file.stream(path, {
    open: (name, attributes) => reader.open(name, attributes),
    text: (text) => reader.text(text),
    close: (name) => (name === 'si' ? strings.push(reader.take()) : reader.close(name)),
  });
  while (!(await steps.next()).done);
  return strings;
}
