import { toBase64 } from '$lib/domain/bytes';
import type { Store } from './store';

/** Everything that storage has refused, as readable JSON: conversations, canvas text and file contents. */
export async function unsavedWork(store: Store): Promise<Blob> {
  const documents = store.unsaved().map(({ id, doc }) => ({
    id,
    ...Object.fromEntries([...doc.share].map(([name, part]) => [name, part.toJSON() as unknown])),
  }));
  const contents = await Promise.all(
    store.blobs.unsaved
      .flatMap(({ row }) => row ?? [])
      .map(async ({ hash, data, deflated }) =>
        deflated ? { hash, text: await store.blobs.text(hash) } : { hash, base64: toBase64(data) },
      ),
  );
  return new Blob([JSON.stringify({ documents, contents }, null, 2)], { type: 'application/json' });
}
