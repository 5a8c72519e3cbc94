// The page and the service worker both use this module, so it needs no document.
import { DownloadError, download } from './download';

/** An engine's files in one version of the app: each path inside the app, with its size in bytes. */
export type EngineFiles = Record<string, number>;

/** The files of every engine, by the engine's id. The build writes it. */
export type EngineManifest = Record<string, EngineFiles>;

export interface FillOptions {
  signal?: AbortSignal;
  /** Gets the share of the engine that has arrived, from 0 to 1. It is not called if nothing is missing. */
  onProgress?(share: number): void;
}

/** How many files download at a time. An engine can have hundreds of small ones, and the user is waiting for it. */
const LANES = 12;

/** This entry is written once an engine is whole, and tells later versions to fetch their own files for it. */
const KEPT = 'engine-is-kept';

/** Two copies of Easel under different paths of one origin each have their own caches. */
const prefixOf = (app: string): string => `easel-engine ${app} `;

/** The ids of the engines that have a cache, whole or not. */
export async function cachedEngineIds(app: string): Promise<string[]> {
  const prefix = prefixOf(app);
  return (await caches.keys())
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length));
}

export function sizeOf(files: EngineFiles): number {
  return Object.values(files).reduce((sum, bytes) => sum + bytes, 0);
}

/**
 * One engine's cache in Cache Storage, as one version of the app sees it. A file's name holds the hash of its content, so
 * the files of several versions lie side by side, and tabs that fill the cache at the same time need no lock.
 */
export class EngineCache {
  readonly #name: string;
  readonly #files: EngineFiles;
  readonly #app: string;

  /** `app` is the app's address, ending in a slash. */
  constructor(id: string, files: EngineFiles, app: string) {
    this.#name = prefixOf(app) + id;
    this.#files = files;
    this.#app = app;
  }

  /** Whether some version has stored the engine whole, and the user has not removed it since. */
  async isKept(): Promise<boolean> {
    return (await caches.match(this.#app + KEPT, { cacheName: this.#name })) !== undefined;
  }

  /** The files of this version that are not stored. */
  async missing(): Promise<EngineFiles> {
    const stored = new Set(await this.#addresses());
    return Object.fromEntries(Object.entries(this.#files).filter(([path]) => !stored.has(this.#app + path)));
  }

  /** Stores the missing files. Each is stored whole or not at all, so a later call resumes after a failure. */
  async fill({ signal, onProgress }: FillOptions = {}): Promise<void> {
    const missing = await this.missing();
    const waiting = Object.entries(missing);
    const cache = await caches.open(this.#name);
    const total = sizeOf(this.#files);
    let arrived = total - sizeOf(missing);
    const count = (bytes: number): void => onProgress?.(Math.min((arrived += bytes) / total, 1));

    const lane = async (): Promise<void> => {
      for (let file = waiting.pop(); file; file = waiting.pop()) {
        const [path, bytes] = file;
        const address = this.#app + path;
        // Another cache may hold the file already, such as that of an engine that shares it.
        const stored = await caches.match(address);
        if (stored) await cache.put(address, stored).then(() => count(bytes));
        else await download(address, cache, count, signal);
      }
    };
    if (waiting.length > 0) count(0);
    // Every lane ends before a failure is reported, so that nothing is written or counted after it.
    const lanes = await Promise.allSettled(Array.from({ length: LANES }, lane));
    const errors: unknown[] = lanes.flatMap((result) =>
      result.status === 'rejected' ? [result.reason] : [],
    );
    if (errors.length > 0) throw errors.find((error) => error instanceof DownloadError) ?? errors[0];
    if (!(await this.isKept())) await cache.put(this.#app + KEPT, new Response());
  }

  /** Deletes the files of other versions. */
  async prune(): Promise<void> {
    const wanted = new Set([KEPT, ...Object.keys(this.#files)].map((path) => this.#app + path));
    for (const address of await this.#addresses()) {
      if (!wanted.has(address)) await (await caches.open(this.#name)).delete(address);
    }
  }

  async remove(): Promise<void> {
    await caches.delete(this.#name);
  }

  async #addresses(): Promise<string[]> {
    // Opening a cache would create it.
    if (!(await caches.has(this.#name))) return [];
    return (await (await caches.open(this.#name)).keys()).map(({ url }) => url);
  }
}
