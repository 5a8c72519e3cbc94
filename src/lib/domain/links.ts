const ROOT = 'https://workspace.invalid/';

/** The workspace path that a link in the file at `from` names. Undefined for a web address or a place in the same file. */
export function linkedPath(href: string, from = ''): string | undefined {
  if (/^\s*(#|\/\/|[a-z][a-z\d+.-]*:|$)/i.test(href)) return undefined;
  try {
    const url = new URL(href, ROOT + from.split('/').map(encodeURIComponent).join('/'));
    return url.href.startsWith(ROOT) ? decodeURIComponent(url.pathname.slice(1)) : undefined;
  } catch {
    return undefined;
  }
}
