/** Paths as the shell has them. */

/** Where the shell has the workspace. It is also the home folder. */
export const HOME = '/workspace';

/** A folder as a prompt shows it. */
export function shortPath(path: string): string {
  return `${path}/`.startsWith(`${HOME}/`) ? `~${path.slice(HOME.length)}` : path;
}
