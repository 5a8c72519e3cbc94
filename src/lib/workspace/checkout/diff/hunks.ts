import { splitLines } from '$lib/base/text';
import { blocksOf, type Block } from './blocks';

export type { Block };

/** Blocks that lie close together. Its own range includes the unchanged lines around them. */
export interface Hunk extends Block {
  blocks: Block[];
  /** As in `@@ -1,4 +1,5 @@ def main():`. */
  header: string;
}

export interface UnifiedHunk extends Hunk {
  /** As in a unified diff, each with its sign and without its line feed. */
  lines: string[];
}

const HEADING_BYTES = 80;

/** The hunks of a unified diff. It runs at once, so on the page prefer `compareTexts` for texts of any size. */
export function hunksOf(before: string, after: string, context = 3): UnifiedHunk[] {
  const [old, now] = [splitLines(before), splitLines(after)];
  return groupBlocks(blocksOf(old, now), old, context).map((hunk) => ({
    ...hunk,
    lines: unifiedLines(hunk, old, now),
  }));
}

export function groupBlocks(blocks: Block[], old: string[], context = 3): Hunk[] {
  const groups: Block[][] = [];
  for (const [index, block] of blocks.entries()) {
    const gap = block.oldStart - (blocks[index - 1]?.oldEnd ?? -Infinity);
    if (gap <= 2 * context) groups.at(-1)?.push(block);
    else groups.push([block]);
  }
  let [heading, searched] = ['', 0];
  return groups.map((group) => {
    const [first, last] = [group[0], group.at(-1)] as [Block, Block];
    const [above, below] = [Math.min(context, first.oldStart), Math.min(context, old.length - last.oldEnd)];
    const [oldStart, newStart] = [first.oldStart - above, first.newStart - above];
    const [oldEnd, newEnd] = [last.oldEnd + below, last.newEnd + below];
    heading = headingIn(old.slice(searched, oldStart)) ?? heading;
    searched = oldStart;
    const header = `@@ -${rangeOf(oldStart, oldEnd)} +${rangeOf(newStart, newEnd)} @@${heading}`;
    return { oldStart, oldEnd, newStart, newEnd, blocks: group, header };
  });
}

/** The start of the last line that may begin a function or a class, after a space. */
function headingIn(lines: string[]): string | undefined {
  const line = lines.findLast((each) => /^[a-z_$]/i.test(each));
  if (line === undefined) return undefined;
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(HEADING_BYTES));
  return ` ${line.slice(0, read).replace(/[ \t\r\n]+$/, '')}`;
}

function rangeOf(start: number, end: number): string {
  if (end - start === 1) return `${end}`;
  return `${start === end ? start : start + 1},${end - start}`;
}

function unifiedLines(hunk: Hunk, old: string[], now: string[]): string[] {
  const lines: string[] = [];
  const add = (sign: string, some: string[]): void => {
    for (const line of some)
      if (line.endsWith('\n')) lines.push(sign + line.slice(0, -1));
      else lines.push(sign + line, '\\ No newline at end of file');
  };
  let at = hunk.oldStart;
  for (const block of hunk.blocks) {
    add(' ', old.slice(at, block.oldStart));
    add('-', old.slice(block.oldStart, block.oldEnd));
    add('+', now.slice(block.newStart, block.newEnd));
    at = block.oldEnd;
  }
  add(' ', old.slice(at, hunk.oldEnd));
  return lines;
}

export function countChanges(blocks: Block[]): { added: number; removed: number } {
  return {
    added: blocks.reduce((sum, { newStart, newEnd }) => sum + newEnd - newStart, 0),
    removed: blocks.reduce((sum, { oldStart, oldEnd }) => sum + oldEnd - oldStart, 0),
  };
}
