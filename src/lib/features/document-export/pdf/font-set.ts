import { create, type Font } from 'fontkitten';
import type { Bytes } from '$lib/base/bytes';
import { messageOf, TemporaryError } from '$lib/base/errors';
import { OnlyPrintableError } from '../document';
import { EXTRA_FAMILIES, MATH, MONO, SANS, SERIF, type Family } from './fonts';

/** Gives the faces of a family, in the order of its files. */
export type FetchFamily = (family: Family) => Promise<Bytes[]>;

/** A character with its accents. Typst takes them all from one font. */
export const CLUSTER = /\P{M}\p{M}*|\p{M}+/gu;
const INVISIBLE = /[\s\p{Default_Ignorable_Code_Point}]/gu;
/** Whatever a font has at a private code point is not what the author saw. */
const PRIVATE = /\p{Co}/u;
const FULL_WIDTH = /[\p{Ideographic}\p{sc=Hangul}\u3000-\u33ff\uff00-\uff60]/u;
const MAX_NAMED = 12;

function hasGlyphs(face: Font, text: string): boolean {
  return Array.from(text).every((character) => face.hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
}

/** Names a character by its number too, since the screen may have no font for it either. */
function listCharacters(clusters: string[]): string {
  const named = clusters.slice(0, MAX_NAMED).map((cluster) => {
    const number = (cluster.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return `${cluster} (U+${number})`;
  });
  const more = clusters.length - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** The fonts that one document is set in. */
export class FontSet {
  readonly files: Bytes[] = [];
  readonly #faces = new Map<Family, Font[]>();
  readonly #widths = new Map<string, number>();

  private constructor(private readonly fetchFamily: FetchFamily) {}

  static async load(fetchFamily: FetchFamily): Promise<FontSet> {
    const fonts = new FontSet(fetchFamily);
    for (const family of [SERIF, MONO, MATH, SANS]) await fonts.#add(family);
    return fonts;
  }

  /** The families for the template. Typst tries those in `fallback` for a character that the others lack. */
  get names(): { serif: string; mono: string; math: string; sans: string; fallback: string[] } {
    const fallback = this.#textFamilies().map(({ name }) => name);
    return { serif: SERIF.name, mono: MONO.name, math: MATH.name, sans: SANS.name, fallback };
  }

  /** Whether every face of a family has every character of the text. */
  has(family: Family, text: string): boolean {
    const visible = text.replace(INVISIBLE, '');
    const forms = [visible, visible.normalize('NFC')];
    const faces = this.#faces.get(family) ?? [];
    return !PRIVATE.test(text) && faces.every((face) => forms.some((form) => hasGlyphs(face, form)));
  }

  /** The most room that a character takes in running text, in ems. For other scripts it is an estimate. */
  widthOf(character: string): number {
    let width = this.#widths.get(character);
    if (width === undefined) this.#widths.set(character, (width = this.#measure(character)));
    return width;
  }

  /** Fetches the fonts that these clusters need, and throws if any would still come out as an empty box. */
  async cover(clusters: Iterable<string>): Promise<void> {
    let missing = [...clusters].filter(
      (each) => !this.#textFamilies().some((family) => this.has(family, each)),
    );
    for (const family of EXTRA_FAMILIES) {
      const wanted = missing.filter((cluster) => family.characters.test(cluster));
      if (wanted.length === 0) continue;
      await this.#add(family).catch((cause: unknown) => {
        if (!(cause instanceof TemporaryError)) throw cause;
        const message = `The font for ${listCharacters(wanted)} is not on this device. ${messageOf(cause)}`;
        throw new OnlyPrintableError(message, { cause });
      });
      missing = missing.filter((cluster) => !this.has(family, cluster));
    }
    if (missing.length > 0) throw new OnlyPrintableError(`Easel has no font for ${listCharacters(missing)}.`);
  }

  #textFamilies(): Family[] {
    return [SERIF, ...EXTRA_FAMILIES.filter((family) => this.#faces.has(family)), MATH, MONO];
  }

  #measure(character: string): number {
    const face = this.#faces.get(SERIF)?.[0];
    if (face && hasGlyphs(face, character))
      return face.glyphForCodePoint(character.codePointAt(0) ?? 0).advanceWidth / face.unitsPerEm;
    if (/[\p{Mn}\p{Cf}]/u.test(character)) return 0;
    if (FULL_WIDTH.test(character)) return 1;
    return /[\p{L}\p{M}\p{N}]/u.test(character) ? 0.7 : 1.3;
  }

  async #add(family: Family): Promise<void> {
    const files = await this.fetchFamily(family);
    this.files.push(...files);
    // The library's types ask for Node's Buffer, but it reads any bytes.
    this.#faces.set(
      family,
      files.map((bytes) => create(bytes as Parameters<typeof create>[0]) as Font),
    );
  }
}
