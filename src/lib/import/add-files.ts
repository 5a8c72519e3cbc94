import { workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import type { BulkCommit } from '$lib/store/merge/bulk-commit';
import { jsonCopy } from '$lib/store/records/views';
import type { ImportedFile } from './file-collector';

/** Adds the files that a workspace lacks, with their revisions. Their contents must be in the same commit. */
export function addFiles(commit: BulkCommit, workspace: string, files: ImportedFile[]): void {
  if (files.length === 0) return;
  const id = workspaceDoc(workspace);
  for (const { revisions } of files) for (const { hash } of revisions) commit.share(id, hash);
  commit.change(id, (doc) => {
    const table = new FileTable(doc);
    doc.transact(() => {
      for (const { record, revisions } of files.filter(({ record }) => !table.records.get(record.id))) {
        table.records.put(record);
        for (const revision of revisions) table.revisions.put(jsonCopy(revision));
      }
    });
  });
}
