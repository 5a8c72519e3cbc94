import type * as Y from 'yjs';
import { Computed } from '$lib/base/signal';
import type { Download } from '$lib/domain/checkout';
import type { FileRecord, Revision } from '$lib/domain/files';
import { freePath } from '$lib/domain/paths';
import type { Proposal } from '$lib/domain/proposals';
import { recordIdOf } from '../records/version-map';
import { EditableRecords, Records } from '../records/views';
import { FileIndex } from './file-index';
import type { MarkEntry } from './mark-entries';
import { RevisionList } from './revision-list';
import type { StoredCheckout } from './stored-checkout';

/**
 * A file's canvas is its live, editable text. `revision` and `hash` identify the content that the canvas started from.
 */
export interface CanvasRecord {
  /** The file's id. */
  id: string;
  revision: string;
  hash: string;
}

/** The origin of a transaction that writes what the index already has. */
export const INDEXED = Symbol('indexed');

/** A workspace document: which files there are and their revisions. The contents are blobs, or patches of them. */
export class FileTable {
  /** Files that have a canvas document, each with the revision that it started from. */
  readonly canvases: Records<CanvasRecord>;
  /** Files whose canvas holds typing that is in no revision yet. */
  readonly typed: Records<{ id: string }>;
  readonly proposals: Records<Proposal>;
  readonly marks: Records<MarkEntry>;
  /**
   * Files whose revisions may name the wrong author, because they came from a backup or a file was dropped into their
   * editor. `revision` changes each time that happens. For a backup, it is the id of the last revision that it brought.
   */
  readonly restored: Records<{ id: string; revision: string }>;
  /** It has one record at most. `stored-checkout.ts` reads and writes it. */
  readonly checkout: Records<StoredCheckout>;
  readonly downloads: Records<Download>;
  readonly index = new Computed(() => (this.#index ??= this.#buildIndex()));
  /**
   * Set while the index has files that the document does not have yet, as in a new branch. It writes those with the
   * given ids, or all. `records` and `revisions` call it first, so their users never see a part.
   */
  writeDeferred: ((ids?: string[]) => void) | undefined;
  readonly #records: EditableRecords<FileRecord>;
  readonly #revisions: RevisionList;
  #index: FileIndex | undefined;

  constructor(readonly doc: Y.Doc) {
    this.#records = new EditableRecords<FileRecord>(
      doc,
      'files',
      (a, b) => a.createdAt - b.createdAt || a.id.localeCompare(b.id),
    );
    this.#revisions = new RevisionList(doc);
    this.canvases = new Records(doc.getMap('canvases'));
    this.typed = new Records(doc.getMap('typed'));
    this.proposals = new Records(doc.getMap<Proposal>('proposals'), (a, b) => a.time - b.time);
    this.marks = new Records(
      doc.getMap<MarkEntry>('marks'),
      (a, b) => a.order - b.order || (a.id < b.id ? -1 : 1),
    );
    this.restored = new Records(doc.getMap('restored'));
    this.checkout = new Records(doc.getMap('checkout'));
    this.downloads = new Records(doc.getMap('checkout.downloads'));
    doc.on('afterTransaction', ({ changed, origin }) => {
      if (origin === INDEXED) return;
      const keysOf = (name: string): string[] =>
        [...(changed.get(doc.share.get(name) as never) ?? [])] as string[];
      const files = [...keysOf('files'), ...keysOf('files.versions').map(recordIdOf)];
      const revisions = [...keysOf('revisions'), ...keysOf('history')];
      if (this.#index && !this.#updateIndex(this.#index, files, revisions)) this.#index = undefined;
      const others = ['proposals', 'checkout', 'checkout.downloads'].flatMap(keysOf);
      if (files.length + revisions.length + others.length > 0) this.index.invalidate();
    });
  }

  get records(): EditableRecords<FileRecord> {
    this.writeDeferred?.();
    return this.#records;
  }

  get revisions(): RevisionList {
    this.writeDeferred?.();
    return this.#revisions;
  }

  /** As `revisions.chain`, but needs only that one file to be in the document. */
  chain(revision: Revision): Revision[] {
    this.writeDeferred?.([revision.file]);
    return this.#revisions.chain(revision);
  }

  /** A revision with this content that is stored as a patch. */
  patchedRevision(hash: string): Revision | undefined {
    return this.index.value.patched.get(hash);
  }

  /**
   * Takes new files, newer revisions, renames and deletions into the index, at a cost that does not depend on the other
   * files. Returns false for any other change, which needs a rebuild.
   */
  #updateIndex(index: FileIndex, files: string[], revisions: string[]): boolean {
    const isFree = ({ id, path, deleted }: FileRecord): boolean =>
      !index.hasClash && (deleted || (index.byPath.get(path)?.id ?? id) === id);
    for (const id of files) {
      const history = index.revisions.get(id);
      if (!history) continue;
      const record = this.#records.get(id);
      if (!record || !isFree(record)) return false;
      index.set(record, history);
    }
    return revisions.every((id) => {
      const revision = this.#revisions.get(id);
      const known = revision && index.byId.get(revision.file);
      const record = known ?? (revision && this.#records.get(revision.file));
      if (!revision || !record || index.incomplete.has(record.id)) return false;
      if (known ? revision.number <= known.revision.number : index.byPath.has(record.path)) return false;
      if (revision.patch && (!known || revision.parent !== known.revision.id)) return false;
      index.set(record, [...(index.revisions.get(record.id) ?? []), revision]);
      return true;
    });
  }

  #buildIndex(): FileIndex {
    const index = new FileIndex();
    const readable = new Set<string>();
    for (const revision of this.revisions.value) {
      // A patch whose parent was pruned on another device is hidden until the device that wrote it has rebased it.
      if (revision.patch && !(revision.parent && readable.has(revision.parent))) {
        index.incomplete.add(revision.file);
        continue;
      }
      readable.add(revision.id);
      if (revision.patch) index.patched.set(revision.hash, revision);
      if (!index.revisions.get(revision.file)?.push(revision)) index.revisions.set(revision.file, [revision]);
    }
    for (const record of this.records.value) {
      const history = index.revisions.get(record.id);
      if (!history) continue;
      // Two devices can each make a file with one path. The later one shows a suffix.
      const clashes = !record.deleted && index.byPath.has(record.path);
      const path = clashes ? freePath(record.path, (taken) => index.byPath.has(taken)) : record.path;
      index.hasClash ||= clashes;
      index.set({ ...record, path }, history);
    }
    return index;
  }
}
