import { vi } from 'vitest';

/** Gives Node an empty Cache Storage. Like a browser's, it stores a response whole or not at all. */
export function stubCacheStorage() {
  const stored = new Map<string, Map<string, { body: ArrayBuffer; headers: Headers }>>();
  const limits = { bytesPerEntry: Infinity };
  const addressOf = (request: string | Request) => new Request(request).url;

  vi.stubGlobal('caches', {
    keys: async () => [...stored.keys()],
    has: async (name: string) => stored.has(name),
    delete: async (name: string) => stored.delete(name),
    async match(request: string, { cacheName }: { cacheName?: string } = {}) {
      const searched = [...stored].filter(([name]) => name === (cacheName ?? name));
      const entry = searched.map(([, entries]) => entries.get(addressOf(request))).find(Boolean);
      return entry && new Response(entry.body, { headers: entry.headers });
    },
    async open(name: string) {
      const entries = stored.get(name) ?? new Map();
      stored.set(name, entries);
      return {
        keys: async () => [...entries.keys()].map((address) => new Request(address)),
        delete: async (request: string | Request) => entries.delete(addressOf(request)),
        async put(request: string, response: Response) {
          const body = await response.arrayBuffer();
          if (body.byteLength > limits.bytesPerEntry) throw new DOMException('No room', 'QuotaExceededError');
          entries.set(addressOf(request), { body, headers: response.headers });
        },
      };
    },
  });
  return limits;
}
