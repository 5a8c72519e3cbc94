import { Change, diff, unifiedMergeView } from '@codemirror/merge';
import { Text, type EditorStateConfig } from '@codemirror/state';
import { splitLines, usesCrlf } from '$lib/base/text';
import { diffLines } from '$lib/workspace/merging/merge';
import { readOnly } from './setup';

/** Changed lines are compared word by word, up to this many characters in all. */
const FINE_CHARACTERS = 20_000;
const FINE = { scanLimit: 500 };

/** Two texts as an editor holds them, and how they differ. */
export interface Comparison {
  before: string;
  after: string;
  changes: Change[];
  added: number;
  removed: number;
}

/** Finds the changed lines first, which for a large change happens in a worker. */
export async function compare(old: string, now: string): Promise<Comparison> {
  const crlf = (old === '' || usesCrlf(old)) && usesCrlf(now);
  const held = (text: string): string => (crlf ? text.replaceAll('\r\n', '\n') : text);
  const result: Comparison = { before: held(old), after: held(now), changes: [], added: 0, removed: 0 };
  const oldLines = splitLines(result.before);
  let [line, a, b, room] = [0, 0, 0, FINE_CHARACTERS];
  for (const { start, end, lines } of await diffLines(oldLines, splitLines(result.after))) {
    const same = oldLines.slice(line, start).join('').length;
    const [gone, come] = [oldLines.slice(start, end).join(''), lines.join('')];
    [line, a, b, room] = [end, a + same, b + same, room - gone.length - come.length];
    for (const part of room > 0 ? diff(gone, come, FINE) : [new Change(0, gone.length, 0, come.length)]) {
      result.changes.push(new Change(a + part.fromA, a + part.toA, b + part.fromB, b + part.toB));
    }
    [a, b] = [a + gone.length, b + come.length];
    result.added += lines.length;
    result.removed += end - start;
  }
  return result;
}

/** A read-only view of a comparison. */
export function comparing({ before, after, changes }: Comparison): EditorStateConfig {
  const merge = unifiedMergeView({
    original: Text.of(before.split('\n')),
    gutter: false,
    highlightChanges: before !== '',
    collapseUnchanged: changes.length > 0 ? { margin: 3, minSize: 6 } : undefined,
    diffConfig: { override: (a, b) => (a === before && b === after ? changes : diff(a, b, FINE)) },
    mergeControls: false,
  });
  return { doc: after, extensions: [readOnly('Changes'), merge] };
}
