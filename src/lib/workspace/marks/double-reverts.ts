import type * as Y from 'yjs';
import type { FileTable } from '$lib/store/documents/file-table';
import { Characters } from './characters';

/**
 * Two tabs or devices that revert one change at once each bring back its old text. This deletes all copies but the
 * first. Every device picks the same ones, so several may do it.
 */
export function dropDoubleReverts({ marks }: FileTable, canvas: string, text: Y.Text): void {
  const reverted = new Set<string>();
  const entries = marks.value.filter((entry) => entry.canvas === canvas);
  const copies = entries.flatMap(({ closed = [], restored = [] }) =>
    restored.flatMap((runs, index) => {
      const id = closed[index] as string;
      if (reverted.has(id)) return runs;
      reverted.add(id);
      return [];
    }),
  );
  if (copies.length === 0) return;
  const spans = new Characters(text).find(copies);
  text.doc?.transact(() => {
    for (const { from, to } of spans.reverse()) text.delete(from, to - from);
  });
}
