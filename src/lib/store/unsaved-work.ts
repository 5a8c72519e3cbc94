import * as Y from 'yjs';
import { toBase64 } from '$lib/domain/bytes';
import { workspaceDoc } from './document-ids';
import { FileTable } from './file-table';
import { revisionText } from './revision-text';
import type { Store } from './store';

export const UNSAVED_WORK_FORMAT = 2;

/**
 * Everything that storage has refused, as JSON. Each document is there twice: readable, and as the Yjs `update` that
 * restoring merges. It is made from memory, and does without whatever the database will not give.
 */
export async function unsavedWork(store: Store): Promise<Blob> {
  const { blobs, deviceId } = store;
  const unsavedBlobs = [...blobs.unsaved];
  const documents = await Promise.all(
    store.unsaved().map(async ({ id, doc }) => {
      const update = Y.encodeStateAsUpdate(doc);
      const parts = [...doc.share].map(([name, part]) => [name, part.toJSON() as unknown] as const);
      const patched = id.startsWith(workspaceDoc('')) ? await patchedFiles(store, update) : [];
      const own = unsavedBlobs.filter((blob) => blob.doc === id).map(({ hash }) => hash);
      return {
        id,
        ...Object.fromEntries(parts),
        texts:
          patched.length > 0 ? Object.fromEntries(patched.map(({ path, text }) => [path, text])) : undefined,
        contents: [...new Set([...own, ...patched.map(({ root }) => root)])],
        update: toBase64(update),
      };
    }),
  );
  const hashes = new Set([
    ...unsavedBlobs.map(({ hash }) => hash),
    ...documents.flatMap(({ contents }) => contents),
  ]);
  const contents = await Promise.all([...hashes].map((hash) => contentOf(store, hash).catch(() => [])));
  const file = { documents, contents: contents.flat(), format: UNSAVED_WORK_FORMAT, device: deviceId };
  return new Blob([JSON.stringify(file, null, 2)], { type: 'application/json' });
}

/** The files that end in a patch, each with its text and the content that its patches start from. */
async function patchedFiles(
  { blobs }: Store,
  update: Uint8Array,
): Promise<{ path: string; text: string; root: string }[]> {
  const table = new FileTable(new Y.Doc());
  Y.applyUpdate(table.doc, update);
  const files = [];
  for (const { path, revision } of table.index.value.byPath.values()) {
    const root = revision.patch && table.revisions.chain(revision)[0]?.hash;
    const text = root && (await revisionText(blobs, table, revision).catch(() => undefined));
    if (root && text !== undefined) files.push({ path, text, root });
  }
  return files;
}

async function contentOf({ blobs }: Store, hash: string): Promise<object[]> {
  const row = await blobs.row(hash);
  if (!row) return [];
  return [row.deflated ? { hash, text: await blobs.text(hash) } : { hash, base64: toBase64(row.data) }];
}
