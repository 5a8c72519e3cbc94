/**
 * Finds a range of Markdown source in the parsed blocks, which record no offsets. A copy of the source is parsed with
 * a tag at each end of the range, and the tags are looked up in its text. The blocks themselves never hold a tag.
 */
import { diffChars } from 'diff';
import type { Block, Inline } from '$lib/markdown/nodes';
import { childNodesOf } from '$lib/markdown/words';
import { parseWithoutComments } from '../raw-html';

type Node = Block | Inline;

export interface Range {
  from: number;
  to: number;
}

/** A place in a node without children. A picture, a formula or a note's mark has only 0 before it and 1 after it. */
export interface Point {
  node: Node;
  offset: number;
}

export interface Anchor {
  start: Point;
  end: Point;
  /** The footnote that both ends are in. */
  story?: Node;
}

interface Leaf extends Range {
  node: Node;
  /** The footnote that it is in. */
  story: Node | undefined;
}

/** Stands for a node that has no text. */
const OBJECT = '\ufffc';
/** Letters and digits that are markup: a list's number, a task's box, and the address of a heading. */
const MARKUP =
  /^[ \t>]*(?:(?:\d+[.)]|[-+*])[ \t]+)+(?:\[[xX]\](?= ))?|\]\(#[^()\s]*\)|^[ \t]*\[\^[^\s\]]+\]:/gm;
const LETTER = /[\p{L}\p{N}]\p{M}*/gu;
/** A tag consists of letters and digits, and follows one, so that it seldom changes how the text parses. */
const TAG = /zq9x(\d+)xq/g;
const tagOf = (index: number): string => `zq9x${index}xq`;
const MAX_DIFFERENCE = 3000;

function textOf(node: Node): string | undefined {
  if ('text' in node) return node.text;
  if ('code' in node) return node.code.replace(/\n$/, '');
  return ['math', 'file-image', 'data-image', 'footnote-link'].includes(node.kind) ? OBJECT : undefined;
}

/** The tags in what a node does not show as text, such as an address or a formula's source. */
function hiddenTags(node: Node): string[] {
  return Object.entries(node).flatMap(([key, value]) =>
    typeof value === 'string' && key !== 'text' && key !== 'code' ? (value.match(TAG) ?? []) : [],
  );
}

function flatten(blocks: Block[]): { text: string; leaves: Leaf[] } {
  const leaves: Leaf[] = [];
  let text = '';
  function visit(node: Node, story: Leaf['story']): void {
    const [own, tags] = [textOf(node), hiddenTags(node).join('')];
    if (node.kind === 'code') text += tags;
    if (own) leaves.push({ node, story, from: text.length, to: (text += own).length });
    for (const child of childNodesOf(node)) visit(child, node.kind === 'footnote' ? node : story);
    if (node.kind !== 'code') text += tags;
  }
  for (const block of blocks) visit(block, undefined);
  return { text, leaves };
}

/** Maps positions in a text to one that differs a little, because a tag broke some markup after all. */
function mapping(changed: string, original: string): (position: number) => number {
  const parts =
    changed === original ? [] : (diffChars(changed, original, { maxEditLength: MAX_DIFFERENCE }) ?? []);
  return (position) => {
    let [inChanged, inOriginal] = [0, 0];
    for (const [index, { value, added, removed }] of parts.entries()) {
      if (!added && position <= inChanged + value.length) {
        const replacement = parts[index + 1]?.added ? (parts[index + 1]?.value.length ?? 0) : 0;
        return inOriginal + (removed ? replacement : position - inChanged);
      }
      if (!added) inChanged += value.length;
      if (!removed) inOriginal += value.length;
    }
    return Math.min(position, original.length);
  };
}

/** Where each offset of the source lies in `text`. One in markup that leaves no trace is missing. */
function locate(source: string, offsets: number[], text: string): Map<number, number> {
  const sorted = [...new Set(offsets)].sort((a, b) => a - b);
  const pieces = sorted.map((offset, index) => source.slice(sorted[index - 1] ?? 0, offset) + tagOf(offset));
  const copy = pieces.join('') + source.slice(sorted.at(-1));
  const tagged = flatten(
    parseWithoutComments(copy, (comment) => comment.match(TAG)?.join('') ?? '').blocks,
  ).text;
  const found = new Map<number, number>();
  let removed = 0;
  const plain = tagged.replace(TAG, (tag, offset: string, at: number) => {
    // A bare address has its tags twice: in its text, and then in its link.
    if (!found.has(Number(offset))) found.set(Number(offset), at - removed);
    removed += tag.length;
    return '';
  });
  const map = mapping(plain, text);
  return new Map([...found].map(([offset, position]) => [offset, map(position)]));
}

/** The first and last letters of a range, or the range itself if it has none. */
function lettersOf(masked: string, { from, to }: Range): { first: Range; last: Range } {
  const letters = [...masked.slice(from, to).matchAll(LETTER)];
  const rangeOf = (match: RegExpExecArray | undefined, otherwise: number): Range => {
    const start = match ? from + match.index : otherwise;
    return { from: start, to: start + (match?.[0].length ?? 0) };
  };
  return { first: rangeOf(letters[0], to), last: rangeOf(letters.at(-1), to) };
}

/** Every range gets an anchor, unless the document has no text. */
export function anchorRanges(blocks: Block[], source: string, ranges: Range[]): (Anchor | undefined)[] {
  if (ranges.length === 0) return [];
  const { text, leaves } = flatten(blocks);
  const masked = source.replace(MARKUP, (markup) => '\0'.repeat(markup.length));
  const letters = ranges.map((range) => lettersOf(masked, range));
  const positions = locate(
    source,
    letters.flatMap(({ first, last }) => [first.to, last.to]),
    text,
  );

  return ranges.map((range, index) => {
    const { first, last } = letters[index] as (typeof letters)[number];
    let to = positions.get(last.to) ?? positions.get(first.to) ?? 0;
    let from = Math.min(positions.get(first.to) ?? to, to);
    // Takes in the first letter, and then the punctuation at both ends. What the text does not have was markup.
    if (text[from - 1] === OBJECT && first.to > first.from) from--;
    else for (let at = first.to - 1; at >= range.from; at--) if (text[from - 1] === masked[at]) from--;
    for (let at = last.to; at < range.to; at++) if (text[to] === masked[at]) to++;
    return anchorOf(leaves, { from, to });
  });
}

/** An empty range takes the text that it touches. Word cannot mark a range that runs from the body into a footnote. */
function anchorOf(leaves: Leaf[], { from, to }: Range): Anchor | undefined {
  const covered = leaves.filter((leaf) => leaf.from < to && leaf.to > from);
  const story = covered.some((leaf) => !leaf.story) ? undefined : covered[0]?.story;
  const inside = covered.filter((leaf) => leaf.story === story);
  const [first, last] = [inside[0], inside.at(-1)];
  if (first && last)
    return {
      start: { node: first.node, offset: Math.max(from - first.from, 0) },
      end: { node: last.node, offset: Math.min(to, last.to) - last.from },
      story,
    };
  const nearest = leaves.findLast((leaf) => leaf.to <= to) ?? leaves[0];
  return nearest && anchorOf([nearest], nearest);
}
