/**
 * The Markdown parser reuses unchanged blocks, but visits every one of them after each key. Here the tree's top node
 * holds anonymous sections of a few blocks each. An edit parses its own section again, and the others are reused
 * whole. Code that walks the tree does not see the sections.
 */
import { NodeType, Parser, Tree, TreeFragment, type Input, type PartialParse } from '@lezer/common';
import type { BlockContext, MarkdownParser } from '@lezer/markdown';
import { firstIndexWhere } from '$lib/base/binary-search';

/** A section ends after the first block that takes it past this length, but never inside a list or a quote. */
const SECTION_LENGTH = 600;
/** Within a longer section, the Markdown parser reuses what it can. */
const LONG_SECTION = 8000;
/** How much is parsed between two looks at the clock. An ordinary edit takes one step, and so is never cut short. */
const STEP_LENGTH = 4000;

/** For each section, the length of text from its start that the parser read to make it. */
const lengthsRead = new WeakMap<Tree, number>();

/** Notes how far the text is read. */
class WatchedInput implements Input {
  readTo = 0;
  readonly length: number;
  readonly lineChunks: boolean;

  constructor(private readonly input: Input) {
    this.length = input.length;
    this.lineChunks = input.lineChunks;
  }

  chunk(from: number): string {
    const chunk = this.input.chunk(from);
    // The parser takes only the chunk's first line.
    this.readTo = Math.max(this.readTo, from + (chunk.indexOf('\n') + 1 || chunk.length));
    return chunk;
  }

  read(from: number, to: number): string {
    this.readTo = Math.max(this.readTo, to);
    return this.input.read(from, to);
  }
}

/** The index of the last of the sorted positions that is not after `position`. */
function indexAt(positions: readonly number[], position: number): number {
  const after = firstIndexWhere(positions, (start) => start > position);
  return Math.max(0, after - 1);
}

class SectionParse implements PartialParse {
  stoppedAt: number | null = null;
  readonly #sections: Tree[] = [];
  readonly #starts: number[] = [];
  /** Where the finished sections end. */
  #end = 0;
  #open: { parse: BlockContext; input: WatchedInput } | undefined;

  constructor(
    private readonly parser: MarkdownParser,
    private readonly input: Input,
    private readonly fragments: readonly TreeFragment[],
  ) {}

  get parsedPos(): number {
    return this.#open?.parse.parsedPos ?? this.#end;
  }

  stopAt(position: number): void {
    this.stoppedAt = position;
  }

  advance(): Tree | null {
    for (let budget = STEP_LENGTH; budget > 0;) {
      if (!this.#open) {
        this.#reuse();
        if (this.#end >= this.input.length || this.#isStopped) return this.#finish();
      }
      const from = this.parsedPos;
      this.#parseBlock();
      budget -= this.parsedPos - from;
    }
    return null;
  }

  get #isStopped(): boolean {
    return this.stoppedAt !== null && this.parsedPos > this.stoppedAt;
  }

  #finish(): Tree {
    const [, document = NodeType.none] = this.parser.nodeSet.types;
    return new Tree(document, this.#sections, this.#starts, this.#end);
  }

  #add(section: Tree): void {
    this.#sections.push(section);
    this.#starts.push(this.#end);
    this.#end += section.length;
  }

  /** The earlier section that started at what is now `start`, if nothing that the parser read for it has changed. */
  #reusable(fragment: TreeFragment, index: number, start: number): Tree | undefined {
    const { tree, offset, to, openEnd } = fragment;
    const section = tree.children[index] as Tree | undefined;
    // Only the first section can hold front matter.
    if (!section || tree.positions[index] !== start + offset || (index === 0) !== (start === 0))
      return undefined;
    const isIntact =
      start + (lengthsRead.get(section) ?? Infinity) < to || (!openEnd && to === this.input.length);
    return isIntact ? section : undefined;
  }

  #earlierAt(start: number): [TreeFragment, number] | undefined {
    const fragment = this.fragments.find(({ from, to }) => from <= start && start < to);
    return fragment && [fragment, indexAt(fragment.tree.positions, start + fragment.offset)];
  }

  #reuse(): void {
    const earlier = this.#earlierAt(this.#end);
    if (!earlier) return;
    const [fragment, first] = earlier;
    for (let index = first, section; (section = this.#reusable(fragment, index, this.#end)); index++)
      this.#add(section);
  }

  /** The parts of the fragments that lie in a long section from `start` on. */
  #longFragments(start: number): TreeFragment[] {
    return this.fragments.flatMap(({ from, to, tree, offset, openStart, openEnd }) => {
      const index = indexAt(tree.positions, Math.max(from, start) + offset);
      const length = tree.children[index]?.length ?? 0;
      const end = (tree.positions[index] ?? 0) + length - offset;
      if (to <= start || length < LONG_SECTION) return [];
      return new TreeFragment(from, Math.min(to, end), tree, offset, openStart, openEnd || end <= to);
    });
  }

  #parseBlock(): void {
    const start = this.#end;
    if (!this.#open) {
      const input = new WatchedInput(this.input);
      const ranges = [{ from: start, to: input.length }];
      this.#open = {
        input,
        parse: this.parser.startParse(input, this.#longFragments(start), ranges) as BlockContext,
      };
    }
    const { parse, input } = this.#open;
    const isCut = this.#isStopped;
    let blocks = isCut ? null : parse.advance();
    const end = parse.parsedPos;
    if (!blocks && (isCut || (parse.depth === 1 && this.#endsSection(start, end)))) {
      parse.stopAt(end - 1);
      blocks = parse.advance();
    }
    if (!blocks) return;
    const section = new Tree(NodeType.none, blocks.children, blocks.positions, end - start);
    if (!isCut) lengthsRead.set(section, Math.max(end, input.readTo) - start);
    this.#open = undefined;
    this.#add(section);
  }

  #endsSection(start: number, end: number): boolean {
    const earlier = this.#earlierAt(end);
    return (
      end - start >= SECTION_LENGTH ||
      (earlier !== undefined && this.#reusable(...earlier, end) !== undefined)
    );
  }
}

/** Parses a whole text. `inner` must have no wrapper that changes its parse. */
export class SectionParser extends Parser {
  constructor(private readonly inner: MarkdownParser) {
    super();
  }

  createParse(input: Input, fragments: readonly TreeFragment[]): PartialParse {
    return new SectionParse(this.inner, input, fragments);
  }
}

export interface Span {
  from: number;
  to: number;
}

/** The span of each tree that lies between the sections that both begin with and those that both end with. */
export function differingSpans(before: Tree, after: Tree): [Span, Span] {
  const [old, now] = [before.children, after.children];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  const spanIn = ({ positions, length }: Tree): Span => ({
    from: positions[head] ?? length,
    to: positions[positions.length - tail] ?? length,
  });
  return [spanIn(before), spanIn(after)];
}
