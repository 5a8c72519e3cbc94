import type { IParagraphOptions, NumberingDefinition } from 'docx';
import type { List, ListItem } from '$lib/markdown/nodes';

export const LIST_INDENT = 425;
/** Word has no more levels than these. */
export const LEVELS = 9;

const BULLETS = ['•', '◦', '▪'];

export type Marker = NonNullable<IParagraphOptions['numbering']>;

export interface ListPlace {
  level: number;
  /** Where the markers of the list begin. */
  indent: number;
  inFootnote: boolean;
}

/** Gives the lists of one document their numbering. */
export class Numbering {
  readonly #definitions = new Map<string, NumberingDefinition>();
  #lists = 0;

  /** Begins a list, and returns what gives each of its items a marker. */
  begin({ start }: List, place: ListPlace): (item: ListItem) => Marker {
    const { level } = place;
    if (start === undefined)
      return ({ checked }) => ({ reference: this.#define(place, checkBox(checked)), level });
    // Each instance starts counting again.
    const marker = { reference: this.#define(place, start), level, instance: ++this.#lists };
    return () => marker;
  }

  /**
   * Word counts all lists of one definition together, so a list never shares its definition with one inside it.
   * Every level is defined, so that Tab moves an item in Word.
   */
  #define(
    { level: own, indent, inFootnote }: ListPlace,
    sign: number | string | undefined,
  ): NumberingDefinition {
    const numbered = typeof sign === 'number';
    const base = indent - own * LIST_INDENT;
    const key = [sign, base, numbered && own, numbered && inFootnote].join();
    const definition = this.#definitions.get(key) ?? {
      reference: `list-${this.#definitions.size}`,
      levels: Array.from({ length: LEVELS }, (_, level) => ({
        level,
        format: numbered ? ('decimal' as const) : ('bullet' as const),
        text: numbered ? `%${level + 1}.` : (sign ?? BULLETS[level % BULLETS.length]),
        start: numbered && level === own ? sign : 1,
        alignment: 'left' as const,
        style: { paragraph: { indent: { left: base + (level + 1) * LIST_INDENT, hanging: LIST_INDENT } } },
      })),
    };
    this.#definitions.set(key, definition);
    return definition;
  }
}

export function checkBox(checked: boolean | undefined): string | undefined {
  return checked === undefined ? undefined : checked ? '☒' : '☐';
}
