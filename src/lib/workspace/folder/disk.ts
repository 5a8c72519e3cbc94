import type { Bytes } from '$lib/base/bytes';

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
