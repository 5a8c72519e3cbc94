import type { Part } from './model';

/** More levels than Word's own would pass the parser's limit. */
const MAX_DEPTH = 9;

interface Container {
  part: Extract<Part, { kind: 'item' | 'quote' }>;
  /** Where its text begins. A quote has that of the item around it. */
  indent: number;
  level: number;
}

export interface Position {
  indent: number;
  quoted?: boolean;
}

/** Word's paragraphs are a flat row. This puts them inside list items and quotes, by their indents and styles. */
export class Nesting {
  readonly parts: Part[] = [];
  #open: Container[] = [];

  add(parts: Part[], { indent, quoted }: Position): void {
    this.#enter(quoted, (top) => top.indent <= indent && (indent > 0 || top.part.kind === 'quote'));
    for (const part of parts) this.#siblings.push(part);
  }

  addItem(part: Container['part'], level: number, { indent, quoted }: Position): void {
    this.#open.splice(MAX_DEPTH - 1);
    this.#enter(quoted, (top) => top.indent < indent || (top.indent === indent && top.level < level));
    this.#siblings.push(part);
    this.#open.push({ part, indent, level });
  }

  /** The last part in the innermost item or quote. */
  get last(): Part | undefined {
    return this.#siblings.at(-1);
  }

  get #siblings(): Part[] {
    return this.#open.at(-1)?.part.parts ?? this.parts;
  }

  #enter(quoted: boolean | undefined, isInside: (container: Container) => boolean): void {
    const isQuote = ({ part }: Container): boolean => part.kind === 'quote';
    const ended = this.#open.findIndex(
      (container) => !isInside(container) || (!quoted && isQuote(container)),
    );
    if (ended >= 0) this.#open.splice(ended);
    if (!quoted || this.#open.some(isQuote)) return;
    const part: Container['part'] = { kind: 'quote', parts: [] };
    this.#siblings.push(part);
    this.#open.push({ part, indent: this.#open.at(-1)?.indent ?? 0, level: -1 });
  }
}
