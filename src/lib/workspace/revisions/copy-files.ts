import type { FileState } from '$lib/domain/files';
import { copyComments } from '$lib/store/documents/comments';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { copyPageData } from '$lib/store/documents/page-data';
import { headsOf } from './ancestry';
import type { Volume } from './volume';

/** Copies files under the same ids, each with its history up to the given content. The contents themselves are shared. */
export function copyFiles(from: Volume, to: Volume, files: FileState[]): void {
  to.table.doc.transact(() => files.forEach((file) => copyFile(from, to, file)));
}

/** As `copyFiles`, for one file, whose copy may have another id. */
export function copyFile(from: Volume, to: Volume, { id, path, hash }: FileState, copy = id): void {
  const record = from.table.records.get(id);
  if (!record) return;
  const history = from.table.index.value.revisions.get(id) ?? [];
  const upTo = history.findLastIndex((revision) => revision.hash === hash);
  const rename = (revision: string): string => revision.replace(id, copy);
  const restored = from.table.restored.get(id);
  to.table.doc.transact(() => {
    to.table.records.put({ ...record, id: copy, path, deleted: undefined });
    if (restored) to.table.restored.put({ ...restored, id: copy });
    copyComments(from.table.doc, to.table.doc, id, copy);
    copyPageData(from.table.doc, to.table.doc, id, copy);
    // If that revision was pruned, the oldest one left is the nearest to it.
    const copied = history.slice(0, Math.max(upTo, 0) + 1);
    // Other heads are marked as merged. Otherwise the copy would merge them, and its content would change.
    const otherHeads = headsOf(copied)
      .slice(0, -1)
      .map((head) => head.id);
    for (const revision of copied) {
      const { parent } = revision;
      const isLast = revision === copied.at(-1) && otherHeads.length > 0;
      const merged = isLast ? [...(revision.merged ?? []), ...otherHeads] : revision.merged;
      const ids = { id: rename(revision.id), parent: parent && rename(parent), merged: merged?.map(rename) };
      to.table.revisions.put({ ...revision, ...ids, file: copy });
      if (!revision.patch) to.store.blobs.share(workspaceDoc(to.id), revision.hash);
    }
  });
}
