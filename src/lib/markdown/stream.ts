import { holdsFences } from './fences';
import type { Block, Inline } from './nodes';
import { normaliseLineEnds, parseMarkdown } from './parse';
import { ParsedText, type References } from './parsed-text';

/** The last item, row or line may be half written, and so may still turn out to belong to the one before it. */
const OPEN_PARTS = 2;
/** The unfinished end of the text is parsed on every update while it is at most this long. */
const ALWAYS_PARSE_LENGTH = 4000;
/** A longer end is parsed again once it has grown by this fraction, which keeps the total cost linear. */
const REPARSE_GROWTH = 1 / 32;

/** The point from which parsing resumes. Nothing before it can be changed by more text. */
interface Checkpoint {
  settled: Block[];
  /** The source after the checkpoint. Inside a table or a fence it starts with a copy of the head. */
  rest: string;
  /** The finished items, rows or lines of the block that `rest` continues. */
  begun?: Block;
}

function join(begun: Block | undefined, next: Block): Block {
  if (begun?.kind === 'list' && next.kind === 'list')
    return { ...begun, items: [...begun.items, ...next.items] };
  if (begun?.kind === 'table' && next.kind === 'table')
    return { ...begun, rows: [...begun.rows, ...next.rows] };
  if (begun?.kind === 'code' && next.kind === 'code') return { ...next, code: `${begun.code}\n${next.code}` };
  return next;
}

function blocksOf({ settled, begun }: Checkpoint, fresh: Block[]): Block[] {
  return settled.concat(fresh.map((block, index) => (index === 0 ? join(begun, block) : block)));
}

/** Cuts the last block after its finished parts, so that a huge one costs no more than many small ones. */
function split(
  parsed: ParsedText,
  lines: string[],
): { done: Block; head: string[]; cut: number } | undefined {
  const block = parsed.blocks.at(-1);
  const start = (block && parsed.lines.get(block)) ?? 0;
  if (block?.kind === 'list' && block.items.length > OPEN_PARTS) {
    const next = block.items.at(-OPEN_PARTS);
    const done = { ...block, items: block.items.slice(0, -OPEN_PARTS) };
    return { done, head: [], cut: (next && parsed.lines.get(next)) ?? 0 };
  }
  if (block?.kind === 'table' && block.rows.length > OPEN_PARTS) {
    const rows = block.rows.slice(0, -OPEN_PARTS);
    return { done: { ...block, rows }, head: lines.slice(start, start + 2), cut: start + 2 + rows.length };
  }
  if (block?.kind === 'code' && block.fence === 'open' && !holdsFences(block.language)) {
    const code = block.code.split('\n').slice(0, -OPEN_PARTS);
    const done = { ...block, code: code.join('\n') };
    if (code.length > 0) return { done, head: lines.slice(start, start + 1), cut: start + 1 + code.length };
  }
  return undefined;
}

/** The next checkpoint, and the line of `from.rest` at which it stands. */
function advance(from: Checkpoint, parsed: ParsedText): [Checkpoint, number] {
  const lines = from.rest.split('\n');
  const parts = split(parsed, lines);
  if (parts) {
    const settled = blocksOf(from, parsed.blocks.with(-1, parts.done));
    const rest = [...parts.head, ...lines.slice(parts.cut)].join('\n');
    return [{ begun: settled.pop(), settled, rest }, parts.cut];
  }
  // A block closes all before it once it follows a blank line and its own first line is whole.
  const starts = parsed.blocks.map((block) => parsed.lines.get(block) ?? 0);
  const index = starts.findLastIndex((line) => line < lines.length - 1 && lines[line - 1]?.trim() === '');
  const cut = starts[index];
  if (cut === undefined) return [from, 0];
  return [{ settled: blocksOf(from, parsed.blocks.slice(0, index)), rest: lines.slice(cut).join('\n') }, cut];
}

/** Adds text that has not been parsed yet to the last words on show. */
function withUnparsedTail(blocks: Block[], text: string): Block[] {
  const last = blocks.at(-1);
  const item = last?.kind === 'list' ? last.items.at(-1) : undefined;
  const tail: Inline = { kind: 'text', text };
  const replace = (block: Block): Block[] => blocks.with(-1, block);
  if (last?.kind === 'paragraph') return replace({ ...last, children: [...last.children, tail] });
  if (last?.kind === 'code') return replace({ ...last, code: last.code + text });
  if (last?.kind === 'source') return replace({ ...last, text: last.text + text });
  if (last && 'blocks' in last) return replace({ ...last, blocks: withUnparsedTail(last.blocks, text) });
  if (last?.kind === 'list' && item)
    return replace({
      ...last,
      items: last.items.with(-1, { ...item, blocks: withUnparsedTail(item.blocks, text) }),
    });
  return [...blocks, { kind: 'paragraph', children: [tail] }];
}

/** Parses a growing text, reading only its open end. Settled blocks keep their identity from call to call. */
export class MarkdownStream {
  #text = '';
  #checkpoint: Checkpoint = { settled: [], rest: '' };
  #references: References = {};
  #hasCrossLinks = false;
  /** The result of the last parse, and what has arrived since. */
  #blocks: Block[] = [];
  #unparsed = '';

  /** Once `streaming` is false, the result equals that of `parseMarkdown`. */
  update(text: string, streaming: boolean): Block[] {
    if (!streaming && !this.#text) return parseMarkdown(text);
    // A carriage return waits for the line feed that may follow it.
    this.#take(streaming && text.endsWith('\r') ? text.slice(0, -1) : text);
    const from = this.#checkpoint;
    if (
      streaming &&
      from.rest.length > ALWAYS_PARSE_LENGTH &&
      this.#unparsed.length < from.rest.length * REPARSE_GROWTH
    )
      return withUnparsedTail(this.#blocks, this.#unparsed);

    const parsed = new ParsedText(from.rest, streaming, this.#references);
    this.#hasCrossLinks ||= parsed.hasCrossLinks;
    // Definitions, notes and headings reach back into settled blocks, so their links are made when the text ends.
    if (!streaming) return this.#hasCrossLinks ? parseMarkdown(text) : blocksOf(from, parsed.blocks);
    const [next, line] = advance(from, parsed);
    Object.assign(this.#references, parsed.referencesBefore(line));
    this.#checkpoint = next;
    this.#unparsed = '';
    return (this.#blocks = blocksOf(from, parsed.blocks));
  }

  #take(text: string): void {
    if (text.slice(0, this.#text.length) !== this.#text) {
      this.#text = '';
      this.#checkpoint = { settled: [], rest: '' };
      this.#references = {};
    }
    const added = normaliseLineEnds(text.slice(this.#text.length));
    this.#checkpoint = { ...this.#checkpoint, rest: this.#checkpoint.rest + added };
    this.#unparsed += added;
    this.#text = text;
  }
}
