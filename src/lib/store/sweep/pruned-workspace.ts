import type { Database } from '../database';
import { canvasDoc, workspaceDoc } from '../documents/document-ids';
import { FileTable } from '../documents/file-table';
import { fileIdOf, shortHash, neededContents, prunedRevisions, Prunings } from '../documents/prunings';
import { documentFrom, storedUpdates } from '../read-document';

/** A workspace as it is stored, which tells which of its blobs and canvases are unused after its prunings. */
export class PrunedWorkspace {
  readonly prunings: Prunings;
  readonly prunedRevisions: Set<string>;
  /** Every name in the workspace's lists of what was removed. */
  readonly listed: Set<string>;
  readonly neededContents: Set<string>;
  readonly #canvases: Set<string>;

  /** Undefined for a workspace that is deleted or damaged. */
  static async read(db: Database, workspace: string): Promise<PrunedWorkspace | undefined> {
    const id = workspaceDoc(workspace);
    const [updates, record] = await Promise.all([storedUpdates(db, id), db.syncedDocs.get(id)]);
    const doc = updates.length > 0 ? documentFrom(updates) : undefined;
    return doc && new PrunedWorkspace(workspace, new FileTable(doc), !!record?.held);
  }

  private constructor(
    readonly workspace: string,
    readonly table: FileTable,
    /** True if sync holds changes that cannot be applied yet. They could refer to any blob. */
    private readonly isIncomplete: boolean,
  ) {
    this.prunings = new Prunings(table.doc);
    this.prunedRevisions = prunedRevisions(table);
    this.listed = this.prunings.listed;
    this.neededContents = neededContents(table);
    // The canvas that a file had at its pruning stays in use, because the file returns to it if another device opened a
    // different one before it heard of the pruning.
    const earlier = [...this.prunings.kept].flatMap(([id, { canvas }]) =>
      canvas && table.revisions.get(id) ? canvas : [],
    );
    this.#canvases = new Set([...table.canvases.value, ...earlier].map(({ revision }) => revision));
  }

  /**
   * The short hashes of the contents of erased files that another device has undeleted, but not yet given a revision
   * again.
   */
  get awaited(): Set<string> {
    const { records, index } = this.table;
    const files = new Set(
      records.value.flatMap(({ id, deleted }) => (deleted || index.value.byId.has(id) ? [] : id)),
    );
    const parts = [...this.prunedRevisions].map((id) => id.split('.'));
    return new Set(parts.flatMap(([file = '', , label = '']) => (files.has(file) ? label : [])));
  }

  /** The ids of the files that have lost all of their revisions. */
  get erasedFiles(): string[] {
    const files = new Set([...this.prunedRevisions].map(fileIdOf));
    for (const { file } of this.table.revisions.value) files.delete(file);
    return [...files];
  }

  isContentUnused(hash: string): boolean {
    return !this.neededContents.has(hash) && (!this.isIncomplete || this.listed.has(shortHash(hash)));
  }

  /** A canvas whose first revision is unknown here is kept, because it may just have arrived before that revision. */
  isCanvasUnused(doc: string): boolean {
    const start = doc.slice(canvasDoc(this.workspace, '').length);
    return this.prunedRevisions.has(start) && !this.#canvases.has(start);
  }
}
