/** A Word document, reduced to what Markdown can hold. */

export interface Emphasis {
  strike?: boolean;
  bold?: boolean;
  italic?: boolean;
}

/** A stretch of a paragraph. */
export interface Piece extends Emphasis {
  kind: 'text' | 'code' | 'math' | 'display-math' | 'note' | 'picture' | 'break';
  /** A formula's TeX, a picture's description, or the reader's Markdown for a note's mark. */
  text: string;
  /** A web address, or `#` and the name of a bookmark. */
  link?: string;
  /** Counted from 1, as the reader does. */
  picture?: number;
  /** The comment threads whose text begins or ends with it. */
  opens?: number[];
  closes?: number[];
}

export type Alignment = 'center' | 'right' | undefined;

export type Part =
  | { kind: 'paragraph'; pieces: Piece[] }
  /** While each line is a paragraph in Word, `goesOn` says what marks the next one as code. */
  | { kind: 'code'; pieces: Piece[]; language?: string; goesOn?: 'style' | 'font' }
  | { kind: 'heading'; level: number; pieces: Piece[]; bookmarks: string[] }
  | { kind: 'table'; align: Alignment[]; rows: Piece[][][] }
  | { kind: 'rule' }
  | { kind: 'quote'; parts: Part[] }
  /** An item without a number has a bullet. */
  | { kind: 'item'; number?: number; parts: Part[] };

export const BREAK: Piece = { kind: 'break', text: '\n' };

export const plain = (text: string): Piece => ({ kind: 'text', text });

export const isBlank = ({ kind, text }: Piece): boolean => kind !== 'picture' && !text.trim();

export const textOf = (pieces: Piece[]): string => pieces.map(({ text }) => text).join('');

function joined(lines: Piece[][], separator: Piece): Piece[] {
  return lines
    .filter((line) => line.length > 0)
    .flatMap((line, index) => (index > 0 ? [separator, ...line] : line));
}

/** Parts as the lines of one paragraph, which is all that a cell or a comment can hold. */
export function flattened(parts: Part[]): Piece[] {
  const lines = parts.map((part): Piece[] => {
    if ('pieces' in part) return part.pieces;
    if (part.kind === 'rule') return [];
    if (part.kind === 'table')
      return joined(
        part.rows.map((row) => joined(row, plain('; '))),
        BREAK,
      );
    const marker = part.kind === 'item' ? [plain(part.number === undefined ? '• ' : `${part.number}. `)] : [];
    return [...marker, ...flattened(part.parts)];
  });
  return joined(lines, BREAK);
}

/** Neighbours that have the same key. */
export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && (keyOf(last[0]) || false) === (keyOf(item) || false)) last.push(item);
    else groups.push([item]);
  }
  return groups;
}
