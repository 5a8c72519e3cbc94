import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import type { KeptFiles } from '$lib/domain/files';
import { writtenIn, type FileChanges } from '$lib/sandbox/changes';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { Records } from '$lib/store/records/views';
import type { Store } from '$lib/store/store';
import type { Session } from '../session';
import { prepareToSave, saveChanges, type Original, type SavedChanges } from './save';

/** The changes of one run that were held back, because it was cut short or wrote too many files. */
export interface UnsavedChangeSet {
  /** The hash of a blob that holds a header and then each file's content. So two runs with the same changes share a record. */
  id: string;
  time: number;
  /** The id of the file that the user ran. An agent's run has none, and its result names this record. */
  script?: string;
  /** A size of null is a deletion. */
  files: { path: string; size: number | null }[];
  originals: Original[];
}

const bySession = new WeakMap<Session, UnsavedChanges>();

/**
 * Changes that await Keep files or Discard. They are stored with the conversation, in its `leftovers` map, so any tab
 * or device may decide.
 */
export class UnsavedChanges {
  /** Newest first. */
  readonly all: Records<UnsavedChangeSet>;
  /** The reply whose script wrote these files shows them as its own. */
  readonly kept: Records<KeptFiles>;
  readonly #store: Store;
  readonly #doc: string;

  static of(session: Session): UnsavedChanges {
    const unsaved = bySession.get(session) ?? new UnsavedChanges(session);
    bySession.set(session, unsaved);
    return unsaved;
  }

  private constructor(private readonly session: Session) {
    this.all = new Records<UnsavedChangeSet>(
      session.conversation.doc.getMap('leftovers'),
      (a, b) => b.time - a.time,
    );
    this.kept = new Records<KeptFiles>(session.conversation.doc.getMap('kept'), () => 0);
    this.#store = session.workspace.volume.store;
    this.#doc = conversationDoc(session.id);
  }

  /** Returns the record's id. */
  async add(changes: FileChanges<Bytes>, originals: Original[], script?: string): Promise<string> {
    const files = [...changes.changed].map(([path, bytes]) => ({ path, size: bytes && bytes.length }));
    // The header makes the blob differ from any that an event refers to, so that it is safe to release.
    const header = encodeText(JSON.stringify({ script, files }));
    const parts = [header, ...writtenIn(changes).map(([, bytes]) => bytes)];
    const packed = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
    parts.reduce((offset, part) => (packed.set(part, offset), offset + part.length), 0);
    return this.#store.atomically(async () => {
      const id = await this.session.putBlob(packed);
      this.all.put({ id, time: Date.now(), script, files, originals });
      return id;
    });
  }

  /** Saves the changes as the script's. Undefined if they have been dealt with already. */
  keep(id: string): Promise<SavedChanges | undefined> {
    const { workspace } = this.session;
    return this.#decide(id, async ({ files, originals }) => {
      const changes = { changed: unpack(files, await this.#store.blobs.get(id)), refused: [] };
      const prepared = await prepareToSave(workspace, originals, changes);
      return this.#store.atomically(async () => {
        const saved = await saveChanges(prepared);
        this.all.delete(id);
        this.kept.put({
          id,
          files: saved.changes.map((change) => change.id),
          revisions: saved.changes.map(({ hash, revision }) => (hash ? revision : null)),
        });
        return saved;
      });
    });
  }

  discard(id: string): Promise<void> {
    return this.#decide(id, () => Promise.resolve(this.all.delete(id)));
  }

  /** Does the job once, however many tabs ask, and frees the blob when the outcome is stored. */
  #decide<T>(id: string, job: (changeSet: UnsavedChangeSet) => Promise<T>): Promise<T | undefined> {
    const store = this.#store;
    return navigator.locks.request(store.lockName(`leftovers/${id}`), async () => {
      await store.refresh();
      const changeSet = this.all.get(id);
      if (!changeSet) return undefined;
      const result = await job(changeSet);
      const freeing = store
        .saved()
        .then(() => (this.all.get(id) ? undefined : store.blobs.release(this.#doc, [id])));
      await store.flush();
      if (store.state.value.status !== 'failed') await freeing;
      return result;
    });
  }
}

function unpack(files: UnsavedChangeSet['files'], packed: Bytes): FileChanges<Bytes>['changed'] {
  let offset = files.reduce((header, { size }) => header - (size ?? 0), packed.length);
  return new Map(
    files.map(({ path, size }) => [path, size === null ? null : packed.slice(offset, (offset += size))]),
  );
}
