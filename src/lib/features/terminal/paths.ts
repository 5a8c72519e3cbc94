/** Paths as the shell has them. */
import { WORKSPACE } from '$lib/sandbox/resolve-path';

/** A folder as a prompt shows it. The workspace is the home folder. */
export function shortPath(path: string): string {
  return `${path}/`.startsWith(`${WORKSPACE}/`) ? `~${path.slice(WORKSPACE.length)}` : path;
}
