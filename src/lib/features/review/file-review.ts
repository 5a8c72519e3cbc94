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
import { OldTexts } from './old-texts';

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

/** An editor's undo history, which also takes actions that change no text. */
interface History extends Y.UndoManager {
  addAction(action: { undo(): void; redo(): void }): void;
}

export class FileReview {
  readonly #volume: Volume;
  readonly #log: MarkLog;
  readonly #doc: Y.Doc;
  readonly #oldTexts: OldTexts;

  /** With `history`, a Keep or a Revert can be undone like typing. */
  constructor(
    private readonly workspace: Workspace,
    private readonly id: string,
    private readonly canvas: Canvas,
    private readonly history?: History,
  ) {
    this.#volume = workspace.volumeOf(id);
    this.#log = new MarkLog(this.#volume.table, id, canvas.id);
    this.#oldTexts = new OldTexts(this.#log, this.#volume.store.blobs);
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

  /** The changes in order. They include any that the user has typed back to its old text, but none that is `missing`. */
  async changes(): Promise<Change[]> {
    // A Revert saves a revision. The code for that is loaded now, since the device may be offline by then.
    if (this.#log.open.length > 0) await import('$lib/workspace/revisions/add-revision');
    await this.#oldTexts.read();
    return this.#placed();
  }

  /** For each change whose old text could not be fetched, the reason. */
  missing(ids?: string[]): string[] {
    return this.#log.open.flatMap(
      ({ id, was }) => ((!ids || ids.includes(id)) && this.#oldTexts.failureOf(was)) || [],
    );
  }

  /** Ends the marks with these ids, or all that can be shown. The text stays as it is. */
  keep(ids?: string[]): Promise<void> {
    return this.#volume.queue.run(() => {
      let marks = this.#log.open.filter(({ id, was }) => ids?.includes(id) ?? !this.#oldTexts.failureOf(was));
      const close = (): void => void this.#log.add({ closed: marks.map(({ id }) => id) });
      let texts = this.#textsOf(marks);
      const undo = (): void => {
        const reopened = this.#reopened(marks);
        const now = this.#textsOf(reopened);
        // The old text no longer fits a change that another writer has edited since.
        marks = reopened.filter((_, index) => now[index] === texts[index]);
        texts = this.#textsOf(marks);
        this.#log.add({ marks });
      };
      if (marks.length > 0) this.history?.addAction({ undo, redo: close });
      close();
      return Promise.resolve();
    });
  }

  /**
   * Brings back the old text of the changes with these ids, or of all. One that has ended meanwhile is left alone.
   * If an old text cannot be fetched, it reverts the others and then throws.
   */
  async revert(ids?: string[]): Promise<void> {
    const volume = this.#volume;
    // Other writes do not wait for the network.
    await this.#oldTexts.read(ids);
    await volume.queue.run(async () => {
      // What was typed inside a change goes with it, so it is saved as a revision first.
      await volume.snapshotCanvas(this.id);
      await this.#oldTexts.read(ids, { retry: false });
      await volume.store.atomically(async () => {
        const changes = this.#placed().filter(({ id }) => !ids || ids.includes(id));
        if (changes.length === 0 || this.canvas.replaced.value) return;
        this.#putBack(changes);
        if (this.#placed().length === 0) await this.#restoreLineEnds(changes);
      });
    });
    const missing = this.missing(ids);
    const count = missing.length === 1 ? 'One change' : `${missing.length} changes`;
    if (missing.length > 0) throw new Error(`${count} could not be reverted. ${missing[0]}`);
  }

  #textsOf(marks: StoredMark[]): (string | undefined)[] {
    const [characters, text] = [new Characters(this.canvas.text), this.canvas.text.toJSON()];
    return marks.map(({ at }) => characters.spanOf(at)).map((span) => span && text.slice(span.from, span.to));
  }

  #placed(): Change[] {
    dropDoubleReverts(this.#volume.table, this.canvas.id, this.canvas.text);
    return this.#log.placedIn(new Characters(this.canvas.text)).flatMap(({ id, from, to, was }) => {
      const old = this.#oldTexts.of(was);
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

  /** An id that has ended stays so, whatever another device has heard of it, so marks return under new ids. */
  #reopened(marks: StoredMark[]): StoredMark[] {
    const suffix = newId().slice(0, 4);
    return marks.map((mark) => ({ ...this.#traced(mark), id: `${mark.id}.${suffix}` }));
  }

  #traced({ at, ...mark }: StoredMark): StoredMark {
    const trace = (runs: Run[]): Run[] => afterUndo(this.#doc, runs);
    const now: Anchor =
      'wrote' in at ? { wrote: trace(at.wrote) } : { left: trace(at.left), right: trace(at.right) };
    return { ...mark, at: JSON.stringify(now) === JSON.stringify(at) ? at : now };
  }

  /** Undo and Redo give the characters that they bring back new ids, which the marks must learn. */
  #followHistory(step: RevertStep | undefined, isUndo: boolean): void {
    const trace = (runs: Run[]): Run[] => afterUndo(this.#doc, runs);
    const { table } = this.#volume;
    table.doc.transact(() => {
      const moved = this.#log.open.flatMap((mark) => {
        const now = this.#traced(mark);
        return now.at === mark.at ? [] : now;
      });
      // After a pruning the entry is gone, and its marks stay gone.
      if (!step || !table.marks.get(step.entry.id)) return void this.#log.add({ marks: moved });
      const { entry } = step;
      if (!isUndo) {
        this.#log.add({ marks: moved });
        return this.#recordRevert(step.marks, entry.restored?.map(trace) ?? []);
      }
      const marks = this.#reopened(step.marks);
      table.marks.put({ ...entry, marks: undefined, restored: undefined });
      this.#log.add({ marks: [...moved, ...marks] });
      this.history?.redoStack.at(-1)?.meta.set(REVERT, { entry, marks });
      markUntrusted(this.workspace, this.id);
    });
  }
}
