/* The functions of `fs` that list, make, move and remove files and folders. */
import { codedError, unsupported } from '../../system/errors';
import { fail, volume } from '../../system/volume';
import { path } from '../path';
import { Dirent, optionsOf, Stats, systemCall, textOf, type Options, type PathLike } from './calls';
import { contentFunctions } from './contents';

const COPYFILE_EXCL = 1;

export const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL };

export function existsSync(given: PathLike): boolean {
  try {
    return systemCall('access', [given], (at) => volume.find(at) !== undefined);
  } catch {
    return false;
  }
}

function statFunction(name: string) {
  return (given: PathLike, options?: Options): Stats | undefined => {
    const { throwIfNoEntry = true } = optionsOf(name, options, ['throwIfNoEntry']);
    if (!throwIfNoEntry && !existsSync(given)) return undefined;
    return systemCall(name, [given], (at) => new Stats(volume.get(at)));
  };
}

function readdir(given: PathLike, options?: Options | string): (string | Dirent)[] {
  const { recursive, withFileTypes, encoding } = optionsOf('readdir', options, [
    'encoding',
    'recursive',
    'withFileTypes',
  ]);
  if (encoding && !/^utf-?8$/i.test(encoding)) throw unsupported(`The encoding ${encoding} of fs.readdir`);
  return systemCall('scandir', [given], (root) => {
    const found: (string | Dirent)[] = [];
    const folders = [''];
    // The loop also visits the folders that it adds.
    for (const folder of folders) {
      const children = volume.get(path.join(root, folder)).children ?? fail('ENOTDIR');
      for (const [name, entry] of [...children].sort(([a], [b]) => (a < b ? -1 : 1))) {
        const parent = folder ? path.join(textOf(given), folder) : textOf(given);
        found.push(withFileTypes ? new Dirent(entry, name, parent) : path.join(folder, name));
        if (recursive && entry.children) folders.push(path.join(folder, name));
      }
    }
    return found;
  });
}

function mkdir(given: PathLike, options?: Options | number): string | undefined {
  const { recursive } = optionsOf('mkdir', typeof options === 'number' ? {} : options, ['recursive', 'mode']);
  return systemCall('mkdir', [given], (at) =>
    recursive ? volume.makeFolders(at) : void volume.create(at, 'folder'),
  );
}

function rm(given: PathLike, options?: Options): void {
  const { recursive, force } = optionsOf('rm', options, ['recursive', 'force', 'maxRetries', 'retryDelay']);
  if (force && !existsSync(given)) return;
  systemCall('lstat', [given], (at) => {
    if (volume.get(at).children && !recursive)
      throw codedError(
        'ERR_FS_EISDIR',
        `Path is a directory: rm returned EISDIR (is a directory) ${textOf(given)}`,
      );
    volume.put(at);
  });
}

function copyFile(source: PathLike, target: PathLike, mode = 0): void {
  systemCall('copyfile', [source, target], (from, to) => {
    const entry = volume.get(from);
    const content = entry.children ? fail('EISDIR') : volume.read(entry);
    if (mode & COPYFILE_EXCL && volume.find(to)) fail('EEXIST');
    volume.get(path.dirname(to));
    contentFunctions.writeFile(to, content);
  });
}

function cp(source: PathLike, target: PathLike, options?: Options): void {
  const { recursive, force = true } = optionsOf('cp', options, ['recursive', 'force']);
  systemCall('cp', [source, target], (from, to) => {
    const root = volume.get(from);
    if (root.children && !recursive)
      throw codedError(
        'ERR_FS_EISDIR',
        `Recursive option is required to copy the directory ${textOf(source)}`,
      );
    if (`${to}/`.startsWith(`${from}/`)) fail('EINVAL');
    volume.makeFolders(path.dirname(to));
    for (const { path: part, entry } of [{ path: '', entry: root }, ...volume.walk('', root)]) {
      if (entry.children) volume.makeFolders(to + part);
      else if (force || !volume.find(to + part)) copyFile(from + part, to + part);
    }
  });
}

function rename(source: PathLike, target: PathLike): void {
  systemCall('rename', [source, target], (from, to) => {
    const [entry, replaced] = [volume.get(from), volume.find(to)];
    if (from === to) return;
    if (to.startsWith(`${from}/`) || from === '/') fail('EINVAL');
    if (replaced?.children && !entry.children) fail('EISDIR');
    if (replaced?.content && entry.children) fail('ENOTDIR');
    if (replaced?.children?.size) fail('ENOTEMPTY');
    volume.put(to, entry);
    volume.put(from);
  });
}

export const entryFunctions = {
  stat: statFunction('stat'),
  lstat: statFunction('lstat'),
  access: (given: PathLike) => systemCall('access', [given], (at) => void volume.get(at)),
  realpath: (given: PathLike) => systemCall('lstat', [given], (at) => (volume.get(at), at)),
  readdir,
  mkdir,
  mkdtemp(prefix: string): string {
    const folder = prefix + Math.random().toString(36).slice(2, 8);
    mkdir(folder);
    return folder;
  },
  rm,
  rmdir(given: PathLike, options?: Options): void {
    const { recursive } = optionsOf('rmdir', options, ['recursive']);
    systemCall('rmdir', [given], (at) => {
      const children = volume.get(at).children ?? fail('ENOTDIR');
      if (children.size > 0 && !recursive) fail('ENOTEMPTY');
      volume.put(at);
    });
  },
  unlink: (given: PathLike) =>
    systemCall('unlink', [given], (at) => (volume.get(at).children ? fail('EISDIR') : volume.put(at))),
  rename,
  copyFile,
  cp,
};
