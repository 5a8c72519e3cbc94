import { Facet } from '@codemirror/state';
import * as Y from 'yjs';

type Step = Y.UndoManager['undoStack'][number];

/** Something that the user did without changing the text. */
interface Action {
  undo(): void;
  redo(): void;
}

/** The undo history of a text, in which other actions can take their turn. */
export class History extends Y.UndoManager {
  readonly #actions = new WeakMap<Step, Action>();

  addAction(action: Action): void {
    const step = { insertions: Y.createDeleteSet(), deletions: Y.createDeleteSet(), meta: new Map() };
    this.#actions.set(step, action);
    this.clear(false, true);
    this.undoStack.push(step);
    this.stopCapturing();
  }

  override undo(): Step | null {
    return this.#take('undo', this.undoStack, this.redoStack);
  }

  override redo(): Step | null {
    return this.#take('redo', this.redoStack, this.undoStack);
  }

  #take(direction: keyof Action, from: Step[], to: Step[]): Step | null {
    // Yjs passes over steps that change no text, so it is shown only those after the last action.
    const hidden = from.splice(0, from.findLastIndex((step) => this.#actions.has(step)) + 1);
    const edit = super[direction]();
    from.unshift(...hidden);
    const step = edit ? undefined : from.pop();
    if (!step) return edit;
    to.push(step);
    this.stopCapturing();
    this.#actions.get(step)?.[direction]();
    return step;
  }
}

/** Holds an editor's undo manager. */
export const undoManager = Facet.define<History>();

/**
 * Takes back only what was typed in this editor. It stops at typing that another writer has since replaced,
 * where bringing back the older words would run them into the newer ones.
 */
export function undoOwnTyping(text: Y.Text): { manager: History; destroy(): void } {
  const manager = new History(text, { trackedOrigins: new Set() });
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
