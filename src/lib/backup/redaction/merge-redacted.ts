import * as Y from 'yjs';
import { isRedacted, REMOVED } from '$lib/domain/secrets/redaction';
import { FileTable } from '$lib/store/documents/file-table';
import { mapsOf, mergeCopy, recordCopy, type Source } from './document-copy';
import { needlessFiles, withoutFiles } from './redact-workspace';

/** Merges a copy that was made without secrets or deleted files, and says in `notes` what arrived without its secret. */
export function mergeRedacted(doc: Y.Doc, update: Uint8Array, source: Source, notes: Set<string>): void {
  const copy = new Y.Doc();
  Y.applyUpdate(copy, update);
  const needless = needlessFiles(doc, source);
  const maps = withoutFiles(mapsOf(copy), needless);
  if (!mergeCopy(doc, maps, source)) return;
  recordCopy(doc, source);

  if (isRedacted(maps)) notes.add(`Where a key was quoted, the text now says ${REMOVED}.`);
  for (const id of Object.keys(source.originals ?? {})) {
    const file = needless.has(id) ? undefined : new FileTable(doc).index.value.byId.get(id);
    if (file && !file.deleted) notes.add(`A key was removed from ${file.path}.`);
  }
}
