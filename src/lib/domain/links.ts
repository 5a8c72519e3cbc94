/** Where a workspace's files appear to be, wherever a whole address is needed. No such host can exist. */
export const WORKSPACE_ROOT = 'https://workspace.invalid/';

export function workspaceAddress(path: string): string {
  return WORKSPACE_ROOT + path.split('/').map(encodeURIComponent).join('/');
}

/** The workspace path that a link in the file at `from` names. Undefined for a web address or a place in the same file. */
export function linkedPath(href: string, from = ''): string | undefined {
  if (/^\s*(#|\/\/|[a-z][a-z\d+.-]*:|$)/i.test(href)) return undefined;
  try {
    const url = new URL(href, workspaceAddress(from));
    return url.href.startsWith(WORKSPACE_ROOT) ? decodeURIComponent(url.pathname.slice(1)) : undefined;
  } catch {
    return undefined;
  }
}

/** A path without its percent escapes. If it has a bare percent sign, that is part of a name, and nothing is decoded. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
