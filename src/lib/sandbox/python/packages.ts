import type { Lockfile, LockfilePackage } from 'pyodide';
import { version } from 'pyodide/package.json';
import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import pinned from './pinned-wheels.json';

const PYODIDE_PACKAGES = `https://cdn.jsdelivr.net/pyodide/v${version}/full/`;
const PYPI_FILES = 'https://files.pythonhosted.org/packages/';
const CACHE_NAME = 'python-packages';

/** Entries of a cache are keyed by address. This one is never fetched. */
const keyOf = ({ sha256 }: LockfilePackage): string => `https://packages.invalid/${sha256}`;

/** The name of Pyodide's list of packages among the sandbox's files. */
export const LOCKFILE = 'pyodide-lock.json';

/** Reads Pyodide's list of packages, and adds the pure wheels that Easel pins. */
export function readLockfile(json: Bytes): Lockfile {
  const lockfile: Lockfile = JSON.parse(new TextDecoder().decode(json));
  const packages = { ...lockfile.packages };
  for (const wheel of pinned) {
    packages[wheel.name] ??= { ...wheel, package_type: 'package', install_dir: 'site' };
  }
  return { ...lockfile, packages };
}

/**
 * Gets a listed package from the cache, or else downloads it and checks it against the list's hash.
 * `address` is a folder that holds every wheel. When it is empty they come from their publishers.
 */
export async function loadPackage(
  entry: LockfilePackage,
  address: string,
  onProgress: (addedBytes: number) => void,
): Promise<Bytes> {
  // A browser that offers no cache, or has no room, only downloads again.
  const cache = await caches.open(CACHE_NAME).catch(() => undefined);
  const key = keyOf(entry);
  const cached = await cache?.match(key);
  if (cached) return new Uint8Array(await cached.arrayBuffer());

  const url = new URL(entry.file_name, folderOf(entry, address));
  const unavailable = (cause: string): Error =>
    new Error(`The package ${entry.name} is unavailable: ${cause}.`);
  const unreachable = (): never => {
    throw unavailable(`${url.host} cannot be reached, and the package has not been downloaded before`);
  };

  const response = await fetch(url, { credentials: 'omit' }).catch(unreachable);
  // Hosts of single-page apps answer for a missing file with their start page.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) {
    throw unavailable(`${url.host} does not offer ${entry.file_name} (status ${response.status})`);
  }
  const counter = new TransformStream<Bytes, Bytes>({
    transform(part, controller): void {
      onProgress(part.length);
      controller.enqueue(part);
    },
  });
  const bytes = new Uint8Array(
    await new Response(response.body?.pipeThrough(counter)).arrayBuffer().catch(unreachable),
  );
  if ((await sha256(bytes)) !== entry.sha256) {
    throw new Error(`The package ${entry.name} was refused: the file from ${url.host} fails its hash check.`);
  }
  await cache?.put(key, new Response(bytes)).catch(() => undefined);
  return bytes;
}

export interface StoredPackages {
  /** A package that only an earlier version of Easel listed has no name here, but counts in `bytes`. */
  names: string[];
  bytes: number;
}

/** The packages that have been downloaded. The list of packages is loaded only if there are any. */
export async function storedPackages(loadLockfile: () => Promise<Lockfile>): Promise<StoredPackages> {
  if (!(await caches.has(CACHE_NAME))) return { names: [], bytes: 0 };
  const cache = await caches.open(CACHE_NAME);
  const keys = new Set((await cache.keys()).map(({ url }) => url));
  let bytes = 0;
  for (const key of keys) bytes += (await (await cache.match(key))?.blob())?.size ?? 0;
  const stored = Object.values((await loadLockfile()).packages).filter((entry) => keys.has(keyOf(entry)));
  return { names: stored.map(({ name }) => name).sort((a, b) => a.localeCompare(b, 'en')), bytes };
}

export async function removeStoredPackages(): Promise<void> {
  await caches.delete(CACHE_NAME);
}

function folderOf(entry: LockfilePackage, address: string): string {
  if (address) return address.endsWith('/') ? address : `${address}/`;
  const wheel = pinned.find(({ file_name }) => file_name === entry.file_name);
  return wheel ? `${PYPI_FILES}${wheel.folder}/` : PYODIDE_PACKAGES;
}
