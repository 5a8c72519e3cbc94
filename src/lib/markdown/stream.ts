import type { Links, MarkedToken } from 'marked';
import { toBlocks } from './convert';
import { lex, type Lexed } from './lexer';
import type { Block } from './nodes';
import { normaliseLineEnds, parseMarkdown } from './parse';

/** The last item or row may be half written, and so may still turn out to belong to the one before it. */
const OPEN_PARTS = 2;

/** The point from which lexing resumes. Nothing before it can be changed by more text. */
interface Checkpoint {
  settled: Block[];
  /** The source after the checkpoint. Inside a table it starts with a copy of the header. */
  rest: string;
  /** The finished items or rows of the list or table that `rest` continues. */
  begun?: Block;
  links: Links;
}

function join(begun: Block | undefined, next: Block): Block {
  if (begun?.kind === 'list' && next.kind === 'list')
    return { ...begun, items: [...begun.items, ...next.items] };
  if (begun?.kind === 'table' && next.kind === 'table')
    return { ...begun, rows: [...begun.rows, ...next.rows] };
  return next;
}

function blocksOf({ settled, begun }: Checkpoint, tokens: Lexed['tokens']): Block[] {
  const fresh = toBlocks(tokens.map(({ token }) => token));
  return settled.concat(fresh.map((block, index) => (index === 0 ? join(begun, block) : block)));
}

/** Cuts a list or table after its finished parts, so that a huge one costs no more than many small ones. */
function split(token: MarkedToken, source: string): { done: MarkedToken; rest: string } | undefined {
  if (token.type === 'list' && token.items.length > OPEN_PARTS) {
    const items = token.items.slice(0, -OPEN_PARTS);
    const length = items.reduce((sum, item) => sum + item.raw.length, 0);
    return { done: { ...token, items }, rest: source.slice(length) };
  }
  if (token.type === 'table' && token.rows.length > OPEN_PARTS) {
    const rows = token.rows.slice(0, -OPEN_PARTS);
    return { done: { ...token, rows }, rest: source.split('\n').toSpliced(2, rows.length).join('\n') };
  }
  return undefined;
}

function advance(from: Checkpoint, { tokens, links }: Lexed): Checkpoint {
  const last = tokens.at(-1);
  const parts = last && split(last.token as MarkedToken, from.rest.slice(last.start));
  if (parts) {
    const settled = blocksOf(from, tokens.with(-1, { ...last, token: parts.done }));
    return { begun: settled.pop(), settled, rest: parts.rest, links };
  }
  // A block closes all before it once it follows a blank line and its own first line is whole.
  const lastLineEnd = from.rest.lastIndexOf('\n');
  const index = tokens.findLastIndex(
    ({ token, start }) =>
      token.type !== 'space' && start >= 2 && start < lastLineEnd && from.rest.startsWith('\n\n', start - 2),
  );
  const first = tokens[index];
  if (!first) return from;
  return { settled: blocksOf(from, tokens.slice(0, index)), rest: from.rest.slice(first.start), links };
}

/** Parses a growing text, lexing only its open end. Settled blocks keep their identity from call to call. */
export class MarkdownStream {
  #text = '';
  #checkpoint: Checkpoint = { settled: [], rest: '', links: {} };

  /** Once `streaming` is false, the result equals that of `parseMarkdown`. */
  update(text: string, streaming: boolean): Block[] {
    if (!streaming && !this.#text) return parseMarkdown(text);
    // A carriage return waits for the line feed that may follow it.
    this.#take(streaming && text.endsWith('\r') ? text.slice(0, -1) : text);
    const from = this.#checkpoint;
    try {
      const lexed = lex(from.rest, streaming, from.links);
      // A link definition reaches back into settled blocks, so those links appear when the text ends.
      if (!streaming && Object.keys(lexed.links).length > 0) return parseMarkdown(text);
      if (streaming) this.#checkpoint = advance(from, lexed);
      return blocksOf(from, lexed.tokens);
    } catch {
      return parseMarkdown(text);
    }
  }

  #take(text: string): void {
    const grew = text.slice(0, this.#text.length) === this.#text;
    const from = grew ? this.#checkpoint : { settled: [], rest: '', links: {} };
    this.#checkpoint = {
      ...from,
      rest: from.rest + normaliseLineEnds(text.slice(grew ? this.#text.length : 0)),
    };
    this.#text = text;
  }
}
