import { nextTask } from '$lib/base/async';
import type { FileRecord, FileState, Revision } from '$lib/domain/files';
import { commentMap, copyComments } from '$lib/store/documents/comments';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { INDEXED } from '$lib/store/documents/file-table';
import { copyPageData, siteMap } from '$lib/store/documents/page-data';
import { headsOf } from './ancestry';
import type { Volume } from './volume';

interface Copy {
  record: FileRecord;
  revisions: Revision[];
}

/** The page gets a turn after this many files. */
const SLICE_FILES = 200;

/** Copies files under the same ids, each with its history up to the given content. The contents themselves are shared. */
export function copyFiles(from: Volume, to: Volume, files: FileState[]): void {
  to.table.doc.transact(() => files.forEach((file) => copyFile(from, to, file)));
}

/** As `copyFiles`, for one file, whose copy may have another id. */
export function copyFile(from: Volume, to: Volume, file: FileState, id = file.id): void {
  const copy = copyOf(from, file, id);
  if (!copy) return;
  to.table.doc.transact(() => {
    write(to, copy);
    copyBelongings(from, to, file.id, id);
  });
}

/**
 * As `copyFiles`, into an empty volume, where the files can be used at once however many they are. Only the index gets
 * them now. The function that it returns writes them to the document, a few at a time. Call both inside one
 * `store.atomically`, so that no commit holds a part of the copy.
 */
export function startCopying(from: Volume, to: Volume, files: FileState[]): () => Promise<void> {
  const copies = files.flatMap((file) => copyOf(from, file, file.id) ?? []);
  // Only an index that is built from the document can tell two files of one path apart.
  if (new Set(copies.map(({ record }) => record.path)).size < copies.length) {
    copyFiles(from, to, files);
    return () => Promise.resolve();
  }
  const { table } = to;
  const waiting = new Map<string, Copy>();
  for (const copy of copies) {
    if (copy.revisions.length > 0) table.index.value.set(copy.record, copy.revisions);
    waiting.set(copy.record.id, copy);
  }

  function writeSome(ids = [...waiting.keys()]): void {
    table.writeDeferred = undefined;
    table.doc.transact(() => {
      for (const id of ids) {
        const copy = waiting.get(id);
        if (waiting.delete(id) && copy) write(to, copy);
      }
    }, INDEXED);
    if (waiting.size > 0) table.writeDeferred = writeSome;
  }
  table.writeDeferred = writeSome;
  table.doc.transact(() => {
    for (const id of withBelongings(from)) if (waiting.has(id)) copyBelongings(from, to, id, id);
  });
  table.index.invalidate();

  return async () => {
    const ids = [...waiting.keys()];
    for (let at = 0; at < ids.length; at += SLICE_FILES) {
      if (at > 0) await nextTask();
      writeSome(ids.slice(at, at + SLICE_FILES));
    }
  };
}

/** The index has most records ready, where the document would have to work each one out. */
function recordOf({ index, records }: Volume['table'], id: string): FileRecord | undefined {
  const file = index.value.byId.get(id);
  if (!file) return records.get(id);
  const { revision, ...record } = file;
  return record;
}

function copyOf({ table }: Volume, { id, path, hash }: FileState, copy: string): Copy | undefined {
  const record = recordOf(table, id);
  if (!record) return undefined;
  const history = table.index.value.revisions.get(id) ?? [];
  const upTo = history.findLastIndex((revision) => revision.hash === hash);
  // If that revision was pruned, the oldest one left is the nearest to it.
  const revisions = markMerged(history.slice(0, Math.max(upTo, 0) + 1));
  return {
    record: { ...record, id: copy, path, deleted: undefined },
    revisions: copy === id ? revisions : revisions.map((revision) => movedTo(copy, revision)),
  };
}

/** Marks other heads as merged into the last revision. Otherwise the copy would merge them, and its content would change. */
function markMerged(revisions: Revision[]): Revision[] {
  const last = revisions.at(-1);
  const others = revisions.length > 1 ? headsOf(revisions).slice(0, -1) : [];
  if (!last || others.length === 0) return revisions;
  return revisions.with(-1, { ...last, merged: [...(last.merged ?? []), ...others.map(({ id }) => id)] });
}

function movedTo(file: string, revision: Revision): Revision {
  const rename = (id: string): string => id.replace(revision.file, file);
  const { id, parent, merged } = revision;
  return { ...revision, file, id: rename(id), parent: parent && rename(parent), merged: merged?.map(rename) };
}

function write({ id, table, store }: Volume, { record, revisions }: Copy): void {
  table.records.put(record);
  for (const revision of revisions) {
    table.revisions.put(revision);
    if (!revision.patch) store.blobs.share(workspaceDoc(id), revision.hash);
  }
}

/** The few files that have something for `copyBelongings`. */
function withBelongings({ table }: Volume): Set<string> {
  return new Set([
    ...table.restored.value.map(({ id }) => id),
    ...[...commentMap(table.doc).values()].map(({ file }) => file),
    ...siteMap(table.doc).keys(),
  ]);
}

function copyBelongings({ table: from }: Volume, { table: to }: Volume, id: string, copy: string): void {
  const restored = from.restored.get(id);
  if (restored) to.restored.put({ ...restored, id: copy });
  copyComments(from.doc, to.doc, id, copy);
  copyPageData(from.doc, to.doc, id, copy);
}
