/** Moves the members of an archive from and to the shell's files. */
import type { IFileSystem } from 'just-bash/browser';
import type { Bytes } from '$lib/base/bytes';

export interface Member {
  /** The name of a folder ends with a slash. */
  name: string;
  type: 'file' | 'directory' | 'symlink';
  mode: number;
  mtime: Date;
  /** For a link, the path that it leads to. */
  content: Bytes;
}

/** With links followed, a folder can be inside itself. */
const MAX_DEPTH = 100;

interface Walk {
  recursive: boolean;
  followLinks: boolean;
  skips(name: string, path: string): boolean;
}

/** The file or folder `name` in `folder`, and then all that it holds. */
export async function* collect(
  fs: IFileSystem,
  folder: string,
  name: string,
  walk: Walk,
): AsyncGenerator<Member> {
  const path = fs.resolvePath(folder, name);
  if (walk.skips(name, path)) return;
  const stat = await (walk.followLinks ? fs.stat(path) : fs.lstat(path)).catch(() => undefined);
  if (!stat) throw new Error(`${name}: No such file or directory`);
  const shared = { mode: stat.mode & 0o777, mtime: stat.mtime };
  if (stat.isSymbolicLink) {
    yield { ...shared, name, type: 'symlink', content: new TextEncoder().encode(await fs.readlink(path)) };
  } else if (stat.isDirectory) {
    const prefix = name.replace(/\/*$/, '/');
    if (pathSegments(name).length > MAX_DEPTH)
      throw new Error(`${name}: Too many levels of folders or links`);
    yield { ...shared, name: prefix, type: 'directory', content: new Uint8Array() };
    for (const child of walk.recursive ? await fs.readdir(path) : [])
      yield* collect(fs, folder, prefix + child, walk);
  } else yield { ...shared, name, type: 'file', content: (await fs.readFileBuffer(path)) as Bytes };
}

export function pathSegments(name: string): string[] {
  return name.split('/').filter((part) => part !== '' && part !== '.');
}

/** A name without the start that would lead out of the folder where it is unpacked. */
export function relativeName(name: string): string {
  return name.replace(/^(.*\/)?\.\.(\/|$)/s, '').replace(/^\/+/, '');
}

/** Where a member belongs. Throws if its name, or a link on the way, could lead out of `folder`. */
export async function placeOf(fs: IFileSystem, folder: string, name: string): Promise<string> {
  const parts = pathSegments(name);
  if (parts.includes('..')) throw new Error(`${name}: not unpacked, as its name contains '..'`);
  if (parts.length > MAX_DEPTH)
    throw new Error(`${name.slice(0, 100)}…: not unpacked, as it is too many folders deep`);
  let path = folder;
  for (const [depth, part] of parts.entries()) {
    const parent = depth > 0 ? await fs.lstat(path).catch(() => undefined) : undefined;
    if (parent && !parent.isDirectory)
      throw new Error(`${name}: not unpacked, as ${parts[depth - 1]} is a link or a file`);
    path = fs.resolvePath(path, part);
  }
  return path;
}

/** Replaces a file or link that is in the way. */
export async function extract(
  fs: IFileSystem,
  folder: string,
  { name, type, mode, mtime, content }: Member,
): Promise<void> {
  const path = await placeOf(fs, folder, name);
  const target = type === 'symlink' ? new TextDecoder().decode(content) : '';
  if (target && leadsOut(name, target))
    throw new Error(`${name}: not unpacked, as it links to ${target}, outside the folder`);
  const existing = await fs.lstat(path).catch(() => undefined);
  if (existing?.isDirectory && type !== 'directory') throw new Error(`${name}: a folder of this name exists`);
  if (existing && !existing.isDirectory) await fs.rm(path);
  await fs.mkdir(type === 'directory' ? path : fs.resolvePath(path, '..'), { recursive: true });
  if (type === 'symlink') return fs.symlink(target, path);
  if (type === 'file') await fs.writeFile(path, content);
  await setAttributes(fs, path, { mode, mtime });
}

export async function setAttributes(
  fs: IFileSystem,
  path: string,
  { mode, mtime }: Pick<Member, 'mode' | 'mtime'>,
): Promise<void> {
  // A date that the library has handed to a command stops working when that command ends.
  const time = new Date(mtime.getTime());
  await fs.chmod(path, mode & 0o777);
  await fs.utimes(path, time, time);
}

/** A `..` after another name counts as leading out, since that name may itself be a link. */
function leadsOut(name: string, target: string): boolean {
  const parts = pathSegments(target);
  const ups = parts.lastIndexOf('..') + 1;
  return (
    target.startsWith('/') ||
    ups >= pathSegments(name).length ||
    parts.slice(0, ups).some((part) => part !== '..')
  );
}

/** The source of a regular expression for a pattern whose `*` also matches slashes, as in tar and zip. */
export function wildcard(pattern: string): string {
  return pattern.replace(/\[[!^]?[^\]]+\]|\*+|\\?[^\w/]/g, (token) => {
    if (token.startsWith('*')) return '.*';
    if (token.length > 2) return token.replace(/^\[!/, '[^');
    return token === '?' ? '.' : `\\${token.at(-1)}`;
  });
}

export function matcher(patterns: string[]): (name: string) => boolean {
  const expressions = patterns.map((pattern) => new RegExp(`^${wildcard(pattern)}$`, 's'));
  return (name) => expressions.some((expression) => expression.test(name));
}

export function formatTime(time: Date): string {
  return Number.isNaN(time.getTime())
    ? '????-??-?? ??:??'
    : time.toISOString().slice(0, 16).replace('T', ' ');
}
