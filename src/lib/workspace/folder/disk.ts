import type { Bytes } from '$lib/base/bytes';
import { baseName } from '$lib/domain/paths';

type Access = { mode: 'readwrite' };

/** A directory handle, with the members that only browsers with a folder picker have. */
export interface Folder extends FileSystemDirectoryHandle {
  queryPermission(access: Access): Promise<PermissionState>;
  requestPermission(access: Access): Promise<PermissionState>;
}

export const ACCESS: Access = { mode: 'readwrite' };

const browser = globalThis as { showDirectoryPicker?: (access: Access) => Promise<Folder> };

export function canLinkFolders(): boolean {
  return browser.showDirectoryPicker !== undefined;
}

/** Undefined when the user cancels. */
export async function pickFolder(): Promise<Folder | undefined> {
  return browser.showDirectoryPicker?.(ACCESS).catch(undefinedOn('AbortError'));
}

export async function readFromDisk(folder: Folder, path: string): Promise<File | undefined> {
  const read = async (): Promise<File> => {
    const [parent, name] = await locate(folder, path, false);
    return (await parent.getFileHandle(name)).getFile();
  };
  return read().catch(undefinedOn('NotFoundError'));
}

/** How many requests to the disk are under way at once. Each mostly waits for another process. */
const AT_ONCE = 64;

/** Maps the items a few at a time, and keeps their order. */
export async function mapOnDisk<T, R>(items: T[], job: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let at = 0; at < items.length; at += AT_ONCE)
    results.push(...(await Promise.all(items.slice(at, at + AT_ONCE).map(job))));
  return results;
}

/** Changes whenever the file on disk does. */
export function stampOf({ size, lastModified }: File): string {
  return `${size}@${lastModified}`;
}

/** The stamp of each of these files that can be read. Each folder is looked up once. */
export async function readStamps(root: Folder, paths: string[]): Promise<Map<string, string | undefined>> {
  const parents = new Map<string, Promise<FileSystemDirectoryHandle>>();
  async function read(path: string): Promise<string> {
    const name = baseName(path);
    const folder = path.slice(0, -name.length);
    const parent = parents.get(folder) ?? locate(root, path, false).then(([handle]) => handle);
    parents.set(folder, parent);
    return stampOf(await (await (await parent).getFileHandle(name)).getFile());
  }
  return new Map(
    await mapOnDisk(paths, async (path) => [path, await read(path).catch(() => undefined)] as const),
  );
}

/** The file changes all at once, when the write is complete. */
export async function writeToDisk(folder: Folder, path: string, bytes: Bytes): Promise<void> {
  const [parent, name] = await locate(folder, path, true);
  const stream = await (await parent.getFileHandle(name, { create: true })).createWritable();
  await new Blob([bytes]).stream().pipeTo(stream);
}

export async function deleteFromDisk(folder: Folder, path: string): Promise<void> {
  const [parent, name] = await locate(folder, path, false);
  await parent.removeEntry(name);
}

async function locate(
  folder: Folder,
  path: string,
  create: boolean,
): Promise<[FileSystemDirectoryHandle, string]> {
  const steps = path.split('/');
  const name = steps.pop() ?? '';
  let parent: FileSystemDirectoryHandle = folder;
  for (const step of steps) parent = await parent.getDirectoryHandle(step, { create });
  return [parent, name];
}

function undefinedOn(name: string): (error: unknown) => undefined {
  return (error) => {
    if ((error as Error).name !== name) throw error;
  };
}
