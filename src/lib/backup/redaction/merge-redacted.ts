import * as Y from 'yjs';
import { isRedacted, REMOVED } from '$lib/domain/secrets/redaction';
import { FileTable } from '$lib/store/documents/file-table';
import { mapsOf, mergeCopy, recordCopy, type CopyOrigin } from './document-copy';
import { redundantFiles, withoutFiles } from './redact-workspace';

/** Merges a redacted copy into a document, and adds to `notes` what arrived with a secret blanked out. */
export function mergeRedacted(doc: Y.Doc, update: Uint8Array, source: CopyOrigin, notes: Set<string>): void {
  const copy = new Y.Doc();
  Y.applyUpdate(copy, update);
  const redundant = redundantFiles(doc, source);
  const maps = withoutFiles(mapsOf(copy), redundant);
  if (!mergeCopy(doc, maps, source)) return;
  recordCopy(doc, source);

  if (isRedacted(maps)) notes.add(`Where a key was quoted, the text now says ${REMOVED}.`);
  for (const id of Object.keys(source.originals ?? {})) {
    const file = redundant.has(id) ? undefined : new FileTable(doc).index.value.byId.get(id);
    if (file && !file.deleted) notes.add(`A key was removed from ${file.path}.`);
  }
}
