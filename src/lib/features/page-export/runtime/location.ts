/**
 * A file on disk may change only its query and fragment. So the query holds the page and the path that a router has
 * pushed, and the page's scripts get a `location` with the path and query that they would have in the preview.
 */
import { workspaceAddress } from '$lib/domain/links';
import { LOCATION } from '$lib/sandbox/preview/location-name';

export const PAGE_PARAMETER = 'easel-page';
export const ROUTE_PARAMETER = 'easel-route';
const OWN_PARAMETERS = new RegExp(`[?&](${PAGE_PARAMETER}|${ROUTE_PARAMETER})=[^&]*`, 'g');

/** The address that the page at `path` takes itself to be at. */
export function seenAddress(path: string): URL {
  const url = new URL(workspaceAddress(path));
  return Object.assign(url, {
    pathname: new URLSearchParams(location.search).get(ROUTE_PARAMETER) ?? url.pathname,
    search: location.search.replace(OWN_PARAMETERS, ''),
    hash: location.hash,
  });
}

/** `resolve` gives the real address for one that the page wrote, or nothing if there is nowhere to go. */
export function provideLocation(path: string, resolve: (href: string) => string | undefined): void {
  const go = (method: 'assign' | 'replace') => (href: unknown) => {
    const destination = resolve(String(href));
    if (destination !== undefined) location[method](destination);
  };
  const methods = { assign: go('assign'), replace: go('replace') };
  const standIn = new Proxy(methods, {
    get(_, name) {
      if (name === 'assign' || name === 'replace') return methods[name];
      if (name === 'pathname' || name === 'search') return seenAddress(path)[name];
      const value: unknown = Reflect.get(location, name);
      return typeof value === 'function' ? (value.bind(location) as unknown) : value;
    },
    set(_, name, value) {
      if (name !== 'href' && name !== 'pathname') return Reflect.set(location, name, value);
      methods.assign(value);
      return true;
    },
  });
  Object.defineProperty(window, LOCATION, {
    value: (value: unknown) => (value === location ? standIn : undefined),
  });
}
