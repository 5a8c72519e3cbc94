/** What an exported file holds for its runtime. Every text is a list of indexes into `pieces`, so that equal parts are stored once. */
export interface Archive {
  /** Tells this page's `localStorage` from that of other files on the disk. */
  site: string;
  /** The path of the page that the file opens with. */
  home: string;
  pieces: string[];
  /** By path, the markup of each page. Empty if there is only one, and that follows the runtime as ordinary HTML. */
  pages: [path: string, pieces: number[]][];
  /** By path, the `data:` address of each file that a page may ask for. */
  files: [path: string, piece: number][];
}

/** A piece this long is worth sharing. */
const LONG = 1000;

/** Stores texts as pieces. In a built page, the code of a library and the address of a picture each stand between double quotes. */
export class Pieces {
  readonly #indexes = new Map<string, number>();

  get all(): string[] {
    return [...this.#indexes.keys()];
  }

  add(piece: string): number {
    const index = this.#indexes.get(piece) ?? this.#indexes.size;
    this.#indexes.set(piece, index);
    return index;
  }

  addMarkup(markup: string): number[] {
    const indexes: number[] = [];
    let [done, start] = [0, 0];
    for (const { index: end } of markup.matchAll(/(?<!\\)"/g)) {
      if (end - start >= LONG) {
        indexes.push(this.add(markup.slice(done, start)), this.add(markup.slice(start, end)));
        done = end;
      }
      start = end + 1;
    }
    return [...indexes, this.add(markup.slice(done))];
  }

  /** Whether the markup has a piece that is already stored. */
  sharesWith(markup: string): boolean {
    return markup.split('"').some((piece) => piece.length >= LONG && this.#indexes.has(piece));
  }
}
