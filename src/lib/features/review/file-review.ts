/** Keeps and reverts the agent's changes to one open file. */
import * as Y from 'yjs';
import { newId, sha256 } from '$lib/base/ids';
import type { Unsubscribe } from '$lib/base/signal';
import { encodeText } from '$lib/base/text';
import type { Anchor, MarkEntry, Run, StoredMark } from '$lib/store/documents/mark-entries';
import { markUntrusted } from '$lib/workspace/files/untrusted-text';
import type { Workspace } from '$lib/workspace/files/workspace';
import { heldText } from '$lib/workspace/marks/carriage-returns';
import { afterUndo, Characters, type Span } from '$lib/workspace/marks/characters';
import { dropDoubleReverts } from '$lib/workspace/marks/double-reverts';
import { MarkLog } from '$lib/workspace/marks/mark-log';
import type { Canvas } from '$lib/workspace/revisions/canvas';
import type { Volume } from '$lib/workspace/revisions/volume';

/** A change as it stands in the live text. */
export interface Change extends Span {
  id: string;
  /** What Revert puts in its place. */
  old: string;
}

/** The origin of a Revert's transaction, and the key under which a step of the undo history remembers it. */
const REVERT = Symbol('revert');

/** A Revert that can be undone, or an undone one that can be redone. `marks` are those that it closes. */
interface RevertStep {
  entry: MarkEntry;
  marks: StoredMark[];
}

export class FileReview {
  readonly #volume: Volume;
  readonly #log: MarkLog;
  readonly #doc: Y.Doc;
  /** By the list of excerpts, which is a new object for each version of a mark. */
  readonly #oldTexts = new WeakMap<StoredMark['was'], string>();

  /** With `history`, a Revert can be undone like typing. */
  constructor(
    private readonly workspace: Workspace,
    private readonly id: string,
    private readonly canvas: Canvas,
    private readonly history?: Y.UndoManager,
  ) {
    this.#volume = workspace.volumeOf(id);
    this.#log = new MarkLog(this.#volume.table, id, canvas.id);
    this.#doc = canvas.text.doc as Y.Doc;
  }

  /** Follows Undo and Redo until it is stopped. Calls the listener now, and whenever marks come or go. */
  watch(listener: () => void): Unsubscribe {
    const { history } = this;
    const onPopped = ({
      stackItem,
      type,
    }: {
      stackItem: { meta: Map<unknown, unknown> };
      type: string;
    }): void => this.#followHistory(stackItem.meta.get(REVERT) as RevertStep | undefined, type === 'undo');
    history?.addTrackedOrigin(REVERT);
    history?.on('stack-item-popped', onPopped);
    const unsubscribe = this.#volume.table.marks.subscribe(listener);
    return () => {
      unsubscribe();
      history?.off('stack-item-popped', onPopped);
    };
  }

  /** The changes in order. They include any that the user has typed back to its old text. */
  async changes(): Promise<Change[]> {
    await this.#readOldTexts();
    return this.#placed();
  }

  /** Ends the marks with these ids, or all. The text stays as it is. */
  keep(ids?: string[]): Promise<void> {
    return this.#volume.queue.run(() => {
      const open = this.#log.open.map(({ id }) => id);
      this.#log.add({ closed: ids ? open.filter((id) => ids.includes(id)) : open });
      return Promise.resolve();
    });
  }

  /** Brings back the old text of the changes with these ids, or of all. One that has ended meanwhile is left alone. */
  revert(ids?: string[]): Promise<void> {
    const volume = this.#volume;
    return volume.queue.run(async () => {
      // What was typed inside a change goes with it, so it is saved as a revision first.
      await volume.snapshotCanvas(this.id);
      await this.#readOldTexts();
      if (this.canvas.replaced.value) return;
      await volume.store.atomically(async () => {
        const changes = this.#placed().filter(({ id }) => !ids || ids.includes(id));
        if (changes.length === 0) return;
        this.#putBack(changes);
        if (this.#placed().length === 0) await this.#restoreLineEnds(changes);
      });
    });
  }

  async #readOldTexts(): Promise<void> {
    // More marks can arrive while it reads.
    for (;;) {
      const unread = this.#log.open.map(({ was }) => was).filter((was) => !this.#oldTexts.has(was));
      if (unread.length === 0) return;
      const texts = await this.#log.read(this.#volume.store.blobs, unread);
      unread.forEach((was, index) => this.#oldTexts.set(was, texts[index] as string));
    }
  }

  #placed(): Change[] {
    dropDoubleReverts(this.#volume.table, this.canvas.id, this.canvas.text);
    return this.#log.placedIn(new Characters(this.canvas.text)).flatMap(({ id, from, to, was }) => {
      const old = this.#oldTexts.get(was);
      return old === undefined ? [] : { id, from, to, old: heldText(old, this.canvas.crlf).text };
    });
  }

  #putBack(changes: Change[]): void {
    const { history } = this;
    const { clientID, store } = this.#doc;
    let clock = Y.getState(store, clientID);
    const restored = changes.map(({ old: { length } }): Run[] =>
      length > 0 ? [[clientID, (clock += length) - length, length]] : [],
    );
    const delta = changes.flatMap(({ from, to, old }, index) => [
      { retain: from - (changes[index - 1]?.to ?? 0) },
      { delete: to - from },
      { insert: old },
    ]);
    history?.stopCapturing();
    this.#doc.transact(
      () => this.canvas.text.applyDelta(delta.filter((step) => Object.values(step).every(Boolean))),
      REVERT,
    );
    history?.stopCapturing();
    const open = new Map(this.#log.open.map((mark) => [mark.id, mark]));
    const marks = changes.flatMap(({ id }) => open.get(id) ?? []);
    this.#recordRevert(marks, restored);
  }

  #recordRevert(marks: StoredMark[], restored: Run[][]): void {
    const entry = this.#log.add({ marks, closed: marks.map(({ id }) => id), restored });
    this.history?.undoStack.at(-1)?.meta.set(REVERT, { entry, marks });
    // The old text may be the agent's too, or come from an upload.
    markUntrusted(this.workspace, this.id);
  }

  /** The agent may also have changed the file's line ends, which no mark shows. They go back with the last change. */
  async #restoreLineEnds(reverted: Change[]): Promise<void> {
    const { content } = this.canvas;
    const text = this.canvas.text.toJSON();
    const other = content === text ? text.replaceAll('\n', '\r\n') : text;
    if (other === content) return;
    const hashes = await Promise.all([other, content].map((each) => sha256(encodeText(each))));
    const edited = Math.min(...reverted.map((change) => this.#log.originOf(change)?.number ?? 0));
    const earlier = this.workspace
      .revisions(this.id)
      .findLast(({ number, hash }) => number < edited && hashes.includes(hash));
    if (earlier?.hash === hashes[0] && this.canvas.content === content) this.canvas.apply([], other);
  }

  /** Undo and Redo give the characters that they bring back new ids, which the marks must learn. */
  #followHistory(step: RevertStep | undefined, isUndo: boolean): void {
    const trace = (runs: Run[]): Run[] => afterUndo(this.#doc, runs);
    const traced = ({ at, ...mark }: StoredMark): StoredMark => {
      const now: Anchor =
        'wrote' in at ? { wrote: trace(at.wrote) } : { left: trace(at.left), right: trace(at.right) };
      return { ...mark, at: JSON.stringify(now) === JSON.stringify(at) ? at : now };
    };
    const { table } = this.#volume;
    table.doc.transact(() => {
      const moved = this.#log.open.flatMap((mark) => {
        const now = traced(mark);
        return now.at === mark.at ? [] : now;
      });
      // After a pruning the entry is gone, and its marks stay gone.
      if (!step || !table.marks.get(step.entry.id)) return void this.#log.add({ marks: moved });
      const { entry } = step;
      if (!isUndo) {
        this.#log.add({ marks: moved });
        return this.#recordRevert(step.marks, entry.restored?.map(trace) ?? []);
      }
      // An id that has ended stays so, whatever another device has heard of it, so the marks return under new ids.
      const suffix = newId().slice(0, 4);
      const marks = step.marks.map((mark) => ({ ...traced(mark), id: `${mark.id}.${suffix}` }));
      table.marks.put({ ...entry, marks: undefined, restored: undefined });
      this.#log.add({ marks: [...moved, ...marks] });
      this.history?.redoStack.at(-1)?.meta.set(REVERT, { entry, marks });
      markUntrusted(this.workspace, this.id);
    });
  }
}
