/** A dropped folder, a chosen folder and a zip, each as a tree whose folders are listed only when they are entered. */
import type { Bytes } from '$lib/base/bytes';
import { groupBy } from '$lib/base/group-by';

export interface SourceFolder {
  name: string;
  list(): Promise<SourceEntry[]>;
}

export interface SourceFile {
  name: string;
  open(): Promise<OpenedFile>;
}

export type SourceEntry = SourceFolder | SourceFile;

export interface OpenedFile {
  size: number;
  /** Only a zip tells these. */
  executable?: boolean;
  link?: boolean;
  bytes(): Promise<Bytes>;
}

/** Several dropped things make up one folder. */
export function droppedFolder(entries: FileSystemEntry[]): SourceFolder {
  const all = entries.map(fromDrop);
  const [only] = all;
  if (only && all.length === 1 && 'list' in only) return only;
  return { name: 'Dropped files', list: () => Promise.resolve(all) };
}

function fromDrop(entry: FileSystemEntry): SourceEntry {
  const { name } = entry;
  if (entry.isDirectory) return { name, list: () => listDropped(entry as FileSystemDirectoryEntry) };
  const file = (): Promise<File> =>
    new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle));
  return { name, open: () => file().then(opened) };
}

async function listDropped(folder: FileSystemDirectoryEntry): Promise<SourceEntry[]> {
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  const entries: SourceEntry[] = [];
  for (let some = await next(); some.length > 0; some = await next()) entries.push(...some.map(fromDrop));
  return entries;
}

/** From a file chooser for folders, whose paths all begin with the folder's name. */
export function chosenFolder(files: File[]): SourceFolder {
  const name = files[0]?.webkitRelativePath.split('/', 1)[0] ?? 'The folder';
  const listed = files.map((file) => ({ path: file.webkitRelativePath, open: () => opened(file) }));
  return folderOfPaths(name, listed, `${name}/`);
}

/** The folder at `prefix` in a flat list of files, whose paths all begin with that. */
export function folderOfPaths(
  name: string,
  files: { path: string; open(): OpenedFile }[],
  prefix = '',
): SourceFolder {
  const firstStep = ({ path }: { path: string }): string =>
    path.slice(prefix.length, path.indexOf('/', prefix.length) + 1 || undefined);
  const entries = (): SourceEntry[] =>
    [...groupBy(files, firstStep)].flatMap(([step, inside]): SourceEntry[] =>
      step.endsWith('/')
        ? [folderOfPaths(step.slice(0, -1), inside, prefix + step)]
        : inside.map((file) => ({ name: step, open: () => Promise.resolve(file.open()) })),
    );
  return { name, list: () => Promise.resolve(entries()) };
}

function opened(file: File): OpenedFile {
  return { size: file.size, bytes: async () => new Uint8Array(await file.arrayBuffer()) };
}
