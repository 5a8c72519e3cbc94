// Models live in Cache Storage, which takes a stream whole or not at all and reads from disk.

const CACHE = 'easel-device-models';

/** Entries are keyed by address. This one is never fetched. */
const addressOf = (id: string): string =>
  new URL(`device-models/${encodeURIComponent(id)}`, document.baseURI).href;

export async function saveModel(id: string, content: ReadableStream): Promise<void> {
  await (await caches.open(CACHE)).put(addressOf(id), new Response(content));
}

export async function readModel(id: string): Promise<Blob | undefined> {
  return (await (await caches.open(CACHE)).match(addressOf(id)))?.blob();
}

export async function deleteModel(id: string): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.delete(addressOf(id));
  const left = await cache.keys();
  if (!left.some(({ url }) => url.startsWith(addressOf('')))) await caches.delete(CACHE);
}

/** The bytes that each stored model takes. */
export async function storedSizes(): Promise<Record<string, number>> {
  if (!(await caches.has(CACHE))) return {};
  const cache = await caches.open(CACHE);
  const prefix = addressOf('');
  const ids = (await cache.keys())
    .filter(({ url }) => url.startsWith(prefix))
    .map(({ url }) => decodeURIComponent(url.slice(prefix.length)));
  return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, (await readModel(id))?.size ?? 0])));
}
