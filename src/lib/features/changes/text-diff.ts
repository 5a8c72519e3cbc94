/** What a reader needs to see in each line of a diff: the changed words, and what would otherwise be invisible. */
import { countChanges, groupBlocks, type Block, type Hunk } from '$lib/workspace/checkout/diff/hunks';
import { spanEdit, type Edit } from '$lib/workspace/merging/edits';
import { shareOf, wordEdits } from '$lib/workspace/merging/word-diff';
import { readableLines, type Comparison } from './comparison';
import type { Range } from './rows';

export type SideName = 'old' | 'now';

/** A diff past either limit is folded until the user asks for it. */
const LARGE = { lines: 1500, characters: 200_000 };
/** Words are compared in passages of up to this many characters. */
const MAX_PASSAGE = 6000;
/** Where more than this share has changed, marking the words helps nobody. */
const REWRITTEN = 0.7;
const LINE_END = /\r?\n$/;

export function withoutEnd(line: string): string {
  return line.replace(LINE_END, '');
}

function endOf(line: string): string {
  return line.endsWith('\r\n') ? 'CRLF' : line.endsWith('\n') ? 'LF' : 'No line end';
}

function changedMiddle(before: string, after: string): Edit {
  return spanEdit(before.split(/\b/), after.split(/\b/));
}

export class TextDiff {
  readonly hunks: Hunk[];
  readonly #words = { old: new Map<number, Range[]>(), now: new Map<number, Range[]>() };
  readonly #ends = new Map<Block, boolean>();

  static async of({ before, after }: Comparison, blocks: Block[]): Promise<TextDiff> {
    const [old, now] = await Promise.all([readableLines(before), readableLines(after)]);
    return new TextDiff(old.lines, now.lines, blocks, [old.encoding, now.encoding]);
  }

  private constructor(
    readonly old: string[],
    readonly now: string[],
    readonly blocks: Block[],
    readonly encodings: [string, string],
  ) {
    this.hunks = groupBlocks(blocks, old);
  }

  get isLarge(): boolean {
    const { added, removed } = countChanges(this.blocks);
    const lines = this.hunks.flatMap((hunk) => this.#linesOf(hunk).flat());
    return (
      added + removed > LARGE.lines || lines.reduce((sum, line) => sum + line.length, 0) > LARGE.characters
    );
  }

  /** Says what changed, where the lines look the same. */
  get remark(): string | undefined {
    const [from, to] = this.encodings;
    if (this.blocks.length === 0 || this.old.length === 0 || this.now.length === 0) return undefined;
    if (from !== to) return `The encoding changed from ${from} to ${to}.`;
    const isSame = (line: string, at: number): boolean =>
      withoutEnd(line) === withoutEnd(this.now[at] as string);
    return this.old.length === this.now.length && this.old.every(isSame)
      ? 'Only line ends changed.'
      : undefined;
  }

  /** Names a changed line's end, if it has none or if the lines in and beside its block do not all end alike. */
  labelOfEnd(side: SideName, index: number, block: Block): string | undefined {
    const line = this[side][index] as string;
    if (!line.endsWith('\n')) return endOf(line);
    if (!this.#ends.has(block)) {
      const neighbour = this.old[block.oldStart - 1] ?? this.old[block.oldEnd] ?? '';
      const lines = [neighbour, ...this.#linesOf(block).flat()].filter((each) => each.endsWith('\n'));
      this.#ends.set(block, new Set(lines.map(endOf)).size > 1);
    }
    return this.#ends.get(block) ? endOf(line) : undefined;
  }

  /** The changed words of a changed line. They are found when they are first asked for. */
  wordsIn(side: SideName, index: number, block: Block): Range[] {
    if (!this.#words[side].has(index)) {
      const [removed, added] = [block.oldEnd - block.oldStart, block.newEnd - block.newStart];
      const offset = index - (side === 'old' ? block.oldStart : block.newStart);
      const [oldStart, newStart] = [block.oldStart + offset, block.newStart + offset];
      if (removed === added)
        this.#compareWords({ oldStart, oldEnd: oldStart + 1, newStart, newEnd: newStart + 1 });
      else if (removed > 0 && added > 0) this.#compareWords(block);
    }
    return this.#words[side].get(index) ?? [];
  }

  #compareWords(block: Block): void {
    const [old, now] = this.#linesOf(block).map((lines) => lines.map(withoutEnd)) as [string[], string[]];
    const [before, after] = [old.join('\n'), now.join('\n')];
    const isShort = before.length + after.length <= MAX_PASSAGE;
    // Of one very long line, the reader at least sees where the change begins and ends.
    const edits = isShort ? wordEdits(before, after) : old.length === 1 ? [changedMiddle(before, after)] : [];
    const looksAlike = before.replace(/[\s\p{C}]/gu, '') === after.replace(/[\s\p{C}]/gu, '');
    const [removed, added]: [Range[], Range[]] = [[], []];
    let shift = 0;
    for (const { from, to, text } of looksAlike || shareOf(edits, before.length) <= REWRITTEN ? edits : []) {
      const sharedSpace = Number(to > from && before[to - 1] === ' ' && /\S $/.test(text));
      removed.push([from, to - sharedSpace]);
      added.push([from + shift, from + shift + text.length - sharedSpace]);
      shift += text.length - (to - from);
    }
    this.#keepWords('old', block.oldStart, old, removed);
    this.#keepWords('now', block.newStart, now, added);
  }

  /** Shares out a passage's ranges among its lines. */
  #keepWords(side: SideName, first: number, lines: string[], ranges: Range[]): void {
    let start = 0;
    for (const [at, { length }] of lines.entries()) {
      const own = ranges.map(([from, to]): Range => [
        Math.max(from - start, 0),
        Math.min(to - start, length),
      ]);
      this.#words[side].set(
        first + at,
        own.filter(([from, to]) => from < to),
      );
      start += length + 1;
    }
  }

  #linesOf({ oldStart, oldEnd, newStart, newEnd }: Block): [string[], string[]] {
    return [this.old.slice(oldStart, oldEnd), this.now.slice(newStart, newEnd)];
  }
}
