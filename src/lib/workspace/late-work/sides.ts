import Dexie from 'dexie';
import { encodeText } from '$lib/base/text';
import { isEditable, type Revision } from '$lib/domain/files';
import { Blobs } from '$lib/store/blobs';
import type { Database } from '$lib/store/database';
import { canvasDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import type { FileTable } from '$lib/store/documents/file-table';
import { Prunings } from '$lib/store/documents/prunings';
import { revisionId } from '$lib/store/documents/revision-list';
import { revisionText } from '$lib/store/revision-text';
import { documentFrom, storedUpdates } from '$lib/store/whole-documents';
import { Canvas } from '../revisions/canvas';

/**
 * A workspace with another device's changes and without them, inside the transaction that stores them.
 * No query can be made while texts are merged, so contents are loaded first and saved afterwards.
 */
export class Sides {
  readonly prunings: Prunings;
  readonly #blobs: Blobs;
  readonly #written = new Set<string>();

  constructor(
    private readonly db: Database,
    private readonly workspace: string,
    readonly merged: FileTable,
    readonly before: FileTable,
  ) {
    this.prunings = new Prunings(merged.doc);
    this.#blobs = new Blobs(db, () => undefined);
  }

  /** Lets `textOf` read these revisions. False if one is no text, or is not on this device. */
  async load(table: FileTable, revisions: Revision[]): Promise<boolean> {
    if (!revisions.every(isEditable)) return false;
    const hashes = new Set(revisions.map((revision) => table.revisions.chain(revision)[0]?.hash ?? ''));
    const rows = await this.db.blobs.bulkGet([...hashes]);
    for (const row of rows) if (row) this.#blobs.unsaved.push({ doc: '', hash: row.hash, row });
    return rows.every(Boolean);
  }

  textOf(table: FileTable, revision: Revision): Promise<string> {
    return revisionText(this.#blobs, table, revision);
  }

  async putBlob(content: string): Promise<string> {
    const hash = await this.#blobs.put('', content);
    this.#written.add(hash);
    return hash;
  }

  async save(): Promise<void> {
    const doc = workspaceDoc(this.workspace);
    const rows = this.#blobs.unsaved.flatMap(({ hash, row }) => (row && this.#written.has(hash) ? row : []));
    await this.db.blobs.bulkPut(rows);
    await this.db.blobRefs.bulkPut([...this.#written].map((hash) => ({ doc, hash })));
  }

  async canvasContent(id: string): Promise<string | undefined> {
    const doc = documentFrom(await storedUpdates(this.db, canvasDoc(this.workspace, id)));
    const canvas = doc && new Canvas(id, doc);
    return canvas?.isSeeded ? canvas.content : undefined;
  }

  /** Stores the text of a canvas, and gives the revision that it would be after `last`. */
  async snapshot(canvas: string, last: Revision): Promise<Revision | undefined> {
    const content = await this.canvasContent(canvas);
    if (content === undefined) return undefined;
    const hash = await Dexie.waitFor(this.putBlob(content));
    await this.save();
    const next = { file: last.file, number: last.number + 1, hash, size: encodeText(content).length };
    return { ...next, id: revisionId(next), parent: last.id, canvas, author: 'user', time: Date.now() };
  }
}
