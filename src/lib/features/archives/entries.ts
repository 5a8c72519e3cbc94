import type { Bytes } from '$lib/base/bytes';
import { extensionOf, withoutExtension } from '$lib/domain/paths';
import { mismatchOf } from '$lib/workspace/formats/true-format';
import { LimitError, openZip, type Zip, type ZipEntry, type ZipLimits } from '$lib/workspace/formats/zip';
import { withDecodedPaths } from './legacy-names';

const MAX_NAME_LENGTH = 4096;

/** What macOS adds to a zip beside the user's files. */
const MAC_METADATA = /(^|\/)(__MACOSX\/|\.DS_Store$)/;

/** Opens a zip, and lists its files and links under the paths that it gives them, which may be unsafe. */
export async function openAsWritten(bytes: Bytes, limits?: ZipLimits): Promise<Zip> {
  const zip = await openZip(bytes, limits).catch(async (cause: unknown) => {
    const mismatch = cause instanceof LimitError ? undefined : await mismatchOf(bytes, 'a zip file');
    throw mismatch ? new Error(mismatch, { cause }) : cause;
  });
  const decoded = await withDecodedPaths(zip.entries.filter(({ type }) => type !== 'folder'));
  if (decoded.some(({ path }) => path.length > MAX_NAME_LENGTH))
    throw new Error(`It has a path of more than ${MAX_NAME_LENGTH} characters, which no system can hold.`);
  return { ...zip, entries: decoded.filter(({ path }) => !MAC_METADATA.test(path)) };
}

/** Opens a zip, and lists its files and links by path. Each path is relative, stays inside its folder and is unique. */
export async function openArchive(bytes: Bytes): Promise<Zip> {
  const zip = await openAsWritten(bytes);
  const entries = zip.entries.map((entry) => ({ ...entry, path: safePath(entry.path) }));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return { ...zip, entries: withUniquePaths(entries).sort((a, b) => compare(a.path, b.path)) };
}

/** Drops a drive, a leading slash and every `..`, as unzip does. */
function safePath(path: string): string {
  const parts = path
    .normalize('NFC')
    .replace(/\p{Cc}/gu, '_')
    .replace(/^[a-z]:(?=[\\/])/i, '')
    .split(/[\\/]/)
    .map((part) => part.trim())
    .filter((part) => !['', '.', '..'].includes(part));
  return parts.join('/') || 'unnamed';
}

/** A file whose path another file or a folder has too gets a suffix, so that none is lost. */
function withUniquePaths(entries: ZipEntry[]): ZipEntry[] {
  const folders = new Set<string>();
  for (const { path } of entries) {
    // It stops at a known folder, whose parents are known too.
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (folders.has(path.slice(0, end))) break;
      folders.add(path.slice(0, end));
    }
  }
  const written = new Set(entries.map(({ path }) => path));
  const copies = new Map<string, number>();
  return entries.map((entry) => {
    let copy = copies.get(entry.path) ?? 0;
    let path: string;
    do path = ++copy === 1 ? entry.path : `${withoutExtension(entry.path)}-${copy}${extensionOf(entry.path)}`;
    while (folders.has(path) || (copy > 1 && written.has(path)));
    copies.set(entry.path, copy);
    return { ...entry, path };
  });
}
