/**
 * Leads links and scripts to the other pages in the file, each of which has an address of its own in the query. No
 * policy governs navigation, so this also asks the reader before a script takes them to another site.
 */
import { linkedPath, workspaceAddress } from '$lib/domain/links';
import { wrapMethod } from '$lib/sandbox/preview/stand-ins/wrap';
import { PAGE_PARAMETER, provideLocation, ROUTE_PARAMETER, seenAddress } from './location';

export interface Site {
  /** The page on show. */
  path: string;
  home: string;
  pages: Set<string>;
  fileAt: (href: string) => Blob | undefined;
}

export function requestedPage(url: URL | Location = location): string | undefined {
  return new URLSearchParams(url.search).get(PAGE_PARAMETER) ?? undefined;
}

export function handleNavigation(site: Site): void {
  /** The address of a navigation that has been checked, and that need not be checked again. */
  let checked: string | undefined;

  /** The address of a page in this file, with the query and fragment of `href`. */
  function addressOf(page: string, href: string): string {
    const { search, hash } = new URL(href, 'file:///');
    const url = Object.assign(new URL(location.href), { search, hash });
    if (page !== site.home) url.searchParams.set(PAGE_PARAMETER, page);
    else if (requestedPage(url)) url.searchParams.delete(PAGE_PARAMETER);
    return url.href;
  }

  /** Where to go for an address as the page wrote it. For a file that is no page, it starts a download instead. */
  function destinationOf(href: string, download?: string | null): string | undefined {
    const target = href.startsWith('?') ? site.path : linkedPath(href, site.path)?.normalize('NFC');
    if (target === undefined) return href;
    const page = [target, `${target.replace(/[^/]$/, '$&/')}index.html`].find((each) => site.pages.has(each));
    if (page) return (checked = addressOf(page, href));
    const file = site.fileAt(href);
    if (file) save(file, download || (target.split('/').at(-1) ?? ''));
    else alert(`${target} is not part of this file.`);
    return undefined;
  }

  const mayLeaveFor = (href: string): boolean => confirm(`This page wants to open ${href.slice(0, 500)}`);
  const isOwn = (href: string): boolean => !/^\s*([/\\]{2}|[a-z][a-z\d+.-]*:)/i.test(href);

  function follow(event: Event): void {
    const link = event
      .composedPath()
      .find(
        (each): each is HTMLAnchorElement => each instanceof Element && each.matches('a[href], area[href]'),
      );
    const href = link?.getAttribute('href')?.trim() ?? '';
    if (!link || event.defaultPrevented || /^(#|$|javascript:|blob:|data:)/i.test(href)) return;
    if (!isOwn(href)) {
      if (event.isTrusted || mayLeaveFor(href)) checked = link.href;
      else event.preventDefault();
      return;
    }
    event.preventDefault();
    const destination = destinationOf(href, link.getAttribute('download'));
    const { ctrlKey, metaKey, button } = event as MouseEvent;
    if (destination)
      open(destination, ctrlKey || metaKey || button === 1 ? '_blank' : link.target || '_self');
  }
  const open = window.open.bind(window);
  addEventListener('click', follow);
  addEventListener('auxclick', (event) => event.button === 1 && follow(event));
  // The click of a link that is not in the page, or one that does not bubble, never reaches the window.
  for (const name of ['click', 'dispatchEvent'] as const)
    wrapMethod(HTMLAnchorElement.prototype, name, (original, link, values) => {
      const bubbles = link.isConnected && (name === 'click' || (values[0] as Event).bubbles);
      if (!bubbles) link.addEventListener('click', follow, { once: true });
      return original(...values);
    });

  window.open = (address = '', target) => {
    const href = String(address).trim();
    const destination = isOwn(href) ? href && destinationOf(href) : mayLeaveFor(href) && (checked = href);
    return destination ? open(destination, target, 'noopener') : null;
  };

  provideLocation(site.path, (href) => (isOwn(href) && !/^\s*(#|$)/.test(href) ? destinationOf(href) : href));
  for (const name of ['pushState', 'replaceState'] as const)
    wrapMethod(history, name, (original, _, [state, title, href]) => {
      const { pathname, search, hash } = new URL(String(href ?? location.href), seenAddress(site.path));
      const url = new URL(addressOf(site.path, search + hash));
      if (![location.pathname, new URL(workspaceAddress(site.path)).pathname].includes(pathname))
        url.searchParams.set(ROUTE_PARAMETER, pathname);
      return original(state, title, url.href);
    });

  // Safari has this from version 26.2.
  (window as Partial<Window>).navigation?.addEventListener('navigate', (event) => {
    const { destination, navigationType, userInitiated, downloadRequest } = event;
    const url = new URL(destination.url);
    const isSaved = downloadRequest !== null && /^(blob|data):$/.test(url.protocol);
    if (destination.sameDocument || /reload|traverse/.test(navigationType) || isSaved) return;
    if (url.href === URL.parse(checked ?? '')?.href) return;
    if (url.protocol !== location.protocol || url.host !== location.host) {
      if (!userInitiated && !mayLeaveFor(url.href)) event.preventDefault();
      return;
    }
    const isThisFile = url.pathname === location.pathname;
    if (isThisFile && (requestedPage(url) ?? site.home) === site.path) return;
    event.preventDefault();
    const next = isThisFile
      ? (checked = addressOf(site.path, url.href))
      : destinationOf(relativeAddress(url));
    if (next)
      setTimeout(() => (navigationType === 'replace' ? location.replace(next) : location.assign(next)));
  });
}

/** Undoes the browser's resolving of an address against the place of this file. */
function relativeAddress({ pathname, search, hash }: URL): string {
  const [from, to] = [location.pathname.split('/').slice(0, -1), pathname.split('/')];
  const differs = from.findIndex((folder, at) => folder !== to[at]);
  const shared = differs < 0 ? from.length : differs;
  return `./${'../'.repeat(from.length - shared)}${to.slice(shared).join('/')}${search}${hash}`;
}

function save(file: Blob, name: string): void {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name }).click();
}
