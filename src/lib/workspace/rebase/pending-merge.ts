import { encodeText } from '$lib/base/text';
import { isEditable, type Revision } from '$lib/domain/files';
import { canvasDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import type { FileTable } from '$lib/store/documents/file-table';
import { Prunings } from '$lib/store/documents/prunings';
import { revisionId } from '$lib/store/documents/revision-list';
import type { MergeTransaction } from '$lib/store/merge/merge-transaction';
import { revisionText } from '$lib/store/revision-text';
import { Canvas } from '../revisions/canvas';

/**
 * A workspace `before` another device's changes and `merged` with them, inside the transaction that stores them. No
 * query can be made while texts are merged, so contents are loaded first and saved afterwards.
 */
export class PendingMerge {
  readonly prunings: Prunings;

  constructor(
    readonly transaction: MergeTransaction,
    private readonly workspace: string,
    readonly merged: FileTable,
    readonly before: FileTable,
  ) {
    this.prunings = new Prunings(merged.doc);
  }

  /** Lets `readText` read these revisions. False if one is no text, or is not on this device. */
  async load(table: FileTable, revisions: Revision[]): Promise<boolean> {
    if (!revisions.every(isEditable)) return false;
    const hashes = new Set(revisions.map((revision) => table.revisions.chain(revision)[0]?.hash ?? ''));
    return await this.transaction.loadBlobs([...hashes]);
  }

  readText(table: FileTable, revision: Revision): Promise<string> {
    return revisionText(this.transaction.blobs, table, revision);
  }

  putBlob(content: string): Promise<string> {
    return this.transaction.addBlob(content);
  }

  save(): Promise<void> {
    return this.transaction.saveBlobs(workspaceDoc(this.workspace));
  }

  async canvasContent(id: string): Promise<string | undefined> {
    const doc = await this.transaction.readDocument(canvasDoc(this.workspace, id));
    const canvas = doc && new Canvas(id, doc);
    return canvas?.isSeeded ? canvas.content : undefined;
  }

  /** Stores the text of a canvas, and gives the revision that it would be after `last`. */
  async snapshot(canvas: string, last: Revision): Promise<Revision | undefined> {
    const content = await this.canvasContent(canvas);
    if (content === undefined) return undefined;
    const hash = await this.transaction.waitFor(this.putBlob(content));
    await this.save();
    const next = { file: last.file, number: last.number + 1, hash, size: encodeText(content).length };
    return { ...next, id: revisionId(next), parent: last.id, canvas, author: 'user', time: Date.now() };
  }
}
