/** Works out what has become of a change's blocks in a file that may have been edited since. */
import type { Bytes } from '$lib/base/bytes';
import { splitLines } from '$lib/base/text';
import { fromByteText, toByteText } from '$lib/workspace/checkout/diff/byte-text';
import type { Block } from '$lib/workspace/checkout/diff/hunks';
import { compareLines, type Comparison } from './comparison';

export interface Standing {
  block: Block;
  /** `edited` lines are neither as the change left them nor as they were before it. */
  state: 'stands' | 'reverted' | 'edited';
  /** Where the block's new lines begin now. */
  line: number;
}

export function linesOf(content: Bytes): string[] {
  return splitLines(toByteText(content));
}

/** The standing of each of a comparison's blocks, in their order. */
export async function standingsIn(
  present: Bytes,
  { before, after, blocks = [] }: Comparison,
): Promise<Standing[]> {
  const [later, remaining] = await Promise.all([compareLines(after, present), compareLines(before, present)]);
  if (!later || !remaining) return blocks.map((block) => ({ block, state: 'edited', line: 0 }));
  const [old, now, presentLines] = [linesOf(before), linesOf(after), linesOf(present)];
  const [editedSince, stillChanged] = [coverageOf(later, now.length), coverageOf(remaining, old.length)];

  let [passed, shift] = [0, 0];
  return blocks.map((block) => {
    const { oldStart, oldEnd, newStart, newEnd } = block;
    for (let edit = later[passed]; edit && edit.oldEnd <= newStart; edit = later[++passed])
      shift = edit.newEnd - edit.oldEnd;
    const [removed, added] = [old.slice(oldStart, oldEnd), now.slice(newStart, newEnd)];
    // A last line without a line end cannot come back in front of lines that were added since.
    const runsOn = removed.at(-1)?.endsWith('\n') === false && newEnd + shift < presentLines.length;
    const stands = !runsOn && !editedSince(reachOf(now, newStart, added, removed));
    const state = stands
      ? 'stands'
      : stillChanged(reachOf(old, oldStart, removed, added))
        ? 'edited'
        : 'reverted';
    return { block, state, line: newStart + shift };
  });
}

/** Places in a text: 2n is the gap above line n, and 2n + 1 is that line. The end is included. */
type Reach = [from: number, to: number];

/**
 * The places where a diff may report that the lines `held`, which begin at `start`, became `other`. Lines that are only
 * added or removed can slide among equal neighbours, and a second Revert must see the first wherever it is reported.
 */
function reachOf(lines: string[], start: number, held: string[], other: string[]): Reach {
  let [from, to] = [start, start + held.length];
  if (held.length === 0 || other.length === 0) {
    const moved = held.length > 0 ? held : other;
    for (let step = 0; from > 0 && lines[from - 1] === moved.at(-1 - (step % moved.length)); step++) from--;
    for (let step = 0; lines[to] === moved[step % moved.length]; step++) to++;
  }
  return held.length === 0 ? [2 * from, 2 * to] : [2 * from + 1, 2 * to - 1];
}

/** Tells whether any of the blocks changes the old text within a reach. */
function coverageOf(blocks: Block[], length: number): (reach: Reach) => boolean {
  const covered = new Uint8Array(2 * length + 1);
  for (const { oldStart, oldEnd, newStart, newEnd } of blocks) {
    // An edit that adds lines may have added them at either of its edges.
    const inset = newEnd - newStart > oldEnd - oldStart ? 0 : 1;
    covered.fill(1, 2 * oldStart + inset, 2 * oldEnd + 1 - inset);
  }
  return ([from, to]) => covered.subarray(from, to + 1).includes(1);
}

/** The present content with the old lines of these blocks, which must all stand, in place of their new ones. */
export function withOldLines(present: Bytes, before: Bytes, standings: Standing[]): Bytes {
  const [old, lines] = [linesOf(before), linesOf(present)];
  let [text, at] = ['', 0];
  for (const { block, line } of standings) {
    text += lines.slice(at, line).join('') + old.slice(block.oldStart, block.oldEnd).join('');
    at = line + block.newEnd - block.newStart;
  }
  return fromByteText(text + lines.slice(at).join(''));
}
