import type { PyodideAPI } from 'pyodide';
import type { FileTree } from '../runtime';

type FileSystem = PyodideAPI['FS'];

/** Makes `root` hold these files and nothing else. */
export function writeTree(fs: FileSystem, root: string, files: FileTree): void {
  fs.chdir('/');
  fs.mkdirTree(root);
  for (const { path, mode } of [...walk(fs, root)].reverse()) {
    if (fs.isDir(mode)) fs.rmdir(path);
    else fs.unlink(path);
  }
  for (const [name, bytes] of files) {
    const path = `${root}/${name}`;
    fs.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    fs.writeFile(path, bytes);
  }
}

/** Lists a folder, with parents before their contents. It restores access to whatever the script made unreadable. */
function* walk(fs: FileSystem, folder: string): Generator<{ path: string; mode: number }> {
  fs.chmod(folder, 0o777);
  for (const name of fs.readdir(folder)) {
    if (name === '.' || name === '..') continue;
    const path = `${folder}/${name}`;
    const { mode } = fs.lstat(path);
    if (fs.isFile(mode)) fs.chmod(path, 0o666);
    yield { path, mode };
    if (fs.isDir(mode)) yield* walk(fs, path);
  }
}
