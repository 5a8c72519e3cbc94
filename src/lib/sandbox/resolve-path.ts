/** Where scripts and the shell have the workspace's files. */
export const WORKSPACE = '/workspace';

/** The absolute path, without `.`, `..` or a final slash. */
export function resolvePath(cwd: string, path: string): string {
  const names: string[] = [];
  for (const name of (path.startsWith('/') ? path : `${cwd}/${path}`).split('/')) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return `/${names.join('/')}`;
}
