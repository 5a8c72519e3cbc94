const MAX_PATH_LENGTH = 400;

/** Where a conversation sees its project's files. */
export const PROJECT_FOLDER = 'project/';

/** The one spelling of a path inside a workspace. Throws for a path that leaves it or names no file. */
export function normalisePath(input: string): string {
  const path = input.trim().normalize('NFC').replaceAll('\\', '/');
  if (path.length > MAX_PATH_LENGTH)
    throw new Error(`A path can have at most ${MAX_PATH_LENGTH} characters.`);
  if (/\p{Cc}/u.test(path)) throw new Error('A path cannot hold control characters.');
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  if (/^(\/|[a-z]:\/)/i.test(path) || parts.includes('..')) {
    throw new Error(`"${input}" is outside the workspace. Use a relative path.`);
  }
  if (parts.length === 0 || path.endsWith('/')) throw new Error(`"${input}" does not name a file.`);
  return parts.join('/');
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its dot, or empty. A name that only begins with a dot has none. */
export function extensionOf(path: string): string {
  return /(?<=[^/])\.[^./]+$/.exec(path)?.[0] ?? '';
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - extensionOf(path).length);
}

/** The path itself if it is free, else the first free one of `name-2.ext`, `name-3.ext` and so on. */
export function freePath(path: string, isTaken: (path: string) => boolean): string {
  const extension = extensionOf(path);
  const stem = withoutExtension(path);
  let candidate = path;
  for (let copy = 2; isTaken(candidate); copy++) candidate = `${stem}-${copy}${extension}`;
  return candidate;
}

/** As `freePath`, in a tree. A file cannot take a folder's name, and a folder that a file has the name of gets the suffix. */
export function freePathAmong(
  path: string,
  isFile: (path: string) => boolean,
  isFolder: (path: string) => boolean,
): string {
  const folder = path
    .split('/')
    .slice(0, -1)
    .reduce((parent, name) => `${freePath(parent + name, isFile)}/`, '');
  return freePath(folder + baseName(path), (taken) => isFile(taken) || isFolder(taken));
}

/** The folders that a path lies in, outermost first and without final slashes. */
export function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
    folders.push(path.slice(0, end));
  return folders;
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}
