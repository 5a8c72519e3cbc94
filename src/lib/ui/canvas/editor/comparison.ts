import { Change, diff, unifiedMergeView } from '@codemirror/merge';
import { Text, type EditorStateConfig } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { splitLines, usesCrlf } from '$lib/base/text';
import { growthOf } from '$lib/workspace/merging/edits';
import { findChangedWords } from '$lib/workspace/merging/find-changes';
import { diffLines } from '$lib/workspace/merging/merge';
import { proseDiff } from './prose-diff';
import { readOnly } from './setup';

/** Two texts as an editor holds them, and how they differ. */
export interface Comparison {
  before: string;
  after: string;
  prose: boolean;
  /** The words that differ. */
  changes: Change[];
  /** The numbers of lines. */
  added: number;
  removed: number;
}

/** A large change is compared in a worker. */
export async function compare(old: string, now: string, prose: boolean): Promise<Comparison> {
  const crlf = (old === '' || usesCrlf(old)) && usesCrlf(now);
  const held = (text: string): string => (crlf ? text.replaceAll('\r\n', '\n') : text);
  const [before, after] = [held(old), held(now)];
  const [hunks, words] = await Promise.all([
    diffLines(splitLines(before), splitLines(after)),
    findChangedWords(before, after, prose),
  ]);
  let shift = 0;
  const changes = words.map((edit) => {
    const from = edit.from + shift;
    shift += growthOf(edit);
    return new Change(edit.from, edit.to, from, from + edit.text.length);
  });
  const added = hunks.reduce((sum, { lines }) => sum + lines.length, 0);
  const removed = hunks.reduce((sum, { start, end }) => sum + end - start, 0);
  return { before, after, prose, changes, added, removed };
}

/** Neither side is told by its colour alone. */
const words = EditorView.theme({
  '.cm-deletedText': { textDecoration: 'line-through' },
  '.cm-content .cm-changedText': {
    textDecoration: 'underline 1px var(--color-accent)',
    textUnderlineOffset: '0.22em',
  },
});

/** A read-only view of a comparison. Code is shown as its old lines above its new ones. */
export function comparing({ before, after, prose, changes }: Comparison): EditorStateConfig {
  const shown = [readOnly('Changes'), words];
  if (prose) return { doc: after, extensions: [shown, proseDiff(before, changes)] };
  const merge = unifiedMergeView({
    original: Text.of(before.split('\n')),
    gutter: false,
    highlightChanges: before !== '',
    collapseUnchanged: changes.length > 0 ? { margin: 3, minSize: 6 } : undefined,
    diffConfig: {
      override: (a, b) => (a === before && b === after ? changes : diff(a, b, { scanLimit: 500 })),
    },
    mergeControls: false,
  });
  return { doc: after, extensions: [shown, merge] };
}
