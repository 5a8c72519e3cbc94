import { messageOf } from '$lib/base/errors';
import { localAddress } from '../stand-ins/workspace-files';
import { wrapMethod } from '../stand-ins/wrap';
import { log } from './console';
import { navigate } from './navigation';
import { send } from './port';

/** The frame can neither navigate nor download, so the app does both. */
export function handleLinks(): void {
  addEventListener('click', followLast, true);
  // A download often uses a link that is not in the page, whose click never reaches the window.
  const watchDetached = (
    original: (...values: unknown[]) => unknown,
    link: Element,
    values: unknown[],
  ): unknown => {
    if (!link.isConnected) link.addEventListener('click', follow);
    return original(...values);
  };
  wrapMethod(HTMLAnchorElement.prototype, 'click', watchDetached);
  wrapMethod(HTMLAnchorElement.prototype, 'dispatchEvent', watchDetached);
}

/** Follows a link after the last listener that its click reaches, even if that one stops it from bubbling. */
function followLast(click: Event): void {
  if (!linkOf(click)) return;
  const done = new AbortController();
  const listener = (event: Event): void => {
    if (event === click && (event.cancelBubble || event.currentTarget === window)) follow(event);
  };
  for (const target of click.composedPath())
    target.addEventListener('click', listener, { signal: done.signal });
  setTimeout(() => done.abort());
}

function linkOf(event: Event): Element | undefined {
  return event
    .composedPath()
    .find((each): each is Element => each instanceof Element && each.matches('a[href], area[href]'));
}

function follow(event: Event): void {
  const link = linkOf(event);
  const href = link?.getAttribute('href')?.trim() ?? '';
  if (!link || event.defaultPrevented || /^javascript:/i.test(href)) return;
  event.preventDefault();
  const name = link.getAttribute('download');
  const isFile = /^(blob|data):/i.test(href) || (name !== null && localAddress(href) !== undefined);
  if (!isFile) return navigate(href);
  offer(href, name).catch((error: unknown) =>
    log({ level: 'error', text: `The download failed. ${messageOf(error)}` }),
  );
}

/** The request starts at once, since a page may revoke the address right after the click. */
async function offer(href: string, name: string | null): Promise<void> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`There is no file named ${href}.`);
  const ownName = localAddress(href)?.split('/').at(-1) ?? '';
  send({ offer: { name: name || ownName, content: await response.blob() } });
}
