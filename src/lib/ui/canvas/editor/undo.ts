import { Facet } from '@codemirror/state';
import * as Y from 'yjs';

/** Holds an editor's undo manager. */
export const undoManager = Facet.define<Y.UndoManager>();

/**
 * Takes back only what was typed in this editor. It stops at typing that another writer has since replaced,
 * where bringing back the older words would run them into the newer ones.
 */
export function undoOwnTyping(text: Y.Text): { manager: Y.UndoManager; destroy(): void } {
  const manager = new Y.UndoManager(text, { trackedOrigins: new Set() });
  const observer = (_: Y.YTextEvent, { origin, deleteSet }: Y.Transaction): void => {
    if (manager.trackedOrigins.has(origin)) return;
    // Typing before and after another writer's edit is undone separately, however close in time.
    manager.stopCapturing();
    const last = manager.undoStack.findLastIndex(({ insertions }) =>
      [...deleteSet.clients].some(([client, deleted]) =>
        insertions.clients
          .get(client)
          ?.some((typed) =>
            deleted.some(({ clock, len }) => clock < typed.clock + typed.len && typed.clock < clock + len),
          ),
      ),
    );
    manager.undoStack.splice(0, last + 1);
  };
  text.observe(observer);
  return {
    manager,
    destroy(): void {
      text.unobserve(observer);
      manager.destroy();
    },
  };
}
