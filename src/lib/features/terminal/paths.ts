/** Paths as the shell has them. */

/** Where the shell has the workspace. It is also the home folder. */
export const HOME = '/workspace';

/** The absolute path, without `.`, `..` or a final slash. */
export function resolvePath(cwd: string, path: string): string {
  const names: string[] = [];
  for (const name of (path.startsWith('/') ? path : `${cwd}/${path}`).split('/')) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return `/${names.join('/')}`;
}

/** A folder as a prompt shows it. */
export function shortPath(path: string): string {
  return `${path}/`.startsWith(`${HOME}/`) ? `~${path.slice(HOME.length)}` : path;
}
