/** A checkout names its base's contents by their hashes, so it has to follow what redaction does to those. */
import type * as Y from 'yjs';
import { mapStrings } from '$lib/domain/secrets/redaction';
import { baseContents } from '$lib/store/documents/base-contents';
import { FileTable } from '$lib/store/documents/file-table';
import { hashesIn, mapsOf, type DocumentMaps } from './document-copy';
import type { RedactedBlobs } from './redacted-blobs';

const CHECKOUT_MAPS = ['checkout', 'checkout.downloads'];

/** Points the base at its redacted contents, so that a redacted file does not count as changed. */
export async function withRedactedBase(
  maps: DocumentMaps,
  table: FileTable,
  contents: RedactedBlobs,
): Promise<DocumentMaps> {
  if (contents.redactor.isEmpty) return maps;
  for (const { hash } of baseContents(table)) await contents.holdsSecret(hash);
  const changed = CHECKOUT_MAPS.flatMap((name) => {
    const redacted = mapStrings(maps[name], (text) => contents.hashOf(text));
    return redacted === maps[name] ? [] : [[name, redacted]];
  });
  return changed.length > 0 ? { ...maps, ...(Object.fromEntries(changed) as DocumentMaps) } : maps;
}

/** The blobs that a workspace names, but for the base's contents of files that it no longer has. */
export function contentsOfPresentFiles(doc: Y.Doc): Set<string> {
  const table = new FileTable(doc);
  const named = hashesIn(Object.entries(mapsOf(doc)).filter(([name]) => !CHECKOUT_MAPS.includes(name)));
  for (const { path, hash } of baseContents(table)) if (table.index.value.byPath.has(path)) named.add(hash);
  return named;
}
