/**
 * The frame has no address of its own and cannot navigate. So the page gets a `location` and a `history` that are kept
 * here, and the app opens other files for it. None of this adds to the history of the app's tab.
 */
import { WORKSPACE_ROOT, workspaceAddress } from '$lib/domain/links';
import { LOCATION } from '../location-name';
import { log } from './console';
import { send } from './port';
import { sendWrites } from './storage';

/** What the real `location` says of a relative address. A library sees that one, since the build does not change it. */
const REFUSED = /Location.*not a valid URL/;
const MAX_ENTRIES = 200;

const replaceFrameState = history.replaceState.bind(history);
const entries: { url: URL; state: unknown }[] = [];
let index = -1;
let ownPath = '';

const current = (): URL => new URL(entries[index]?.url ?? WORKSPACE_ROOT);

function record(url: URL, state: unknown, replace: boolean): void {
  if (!replace) entries.length = ++index;
  entries[index] = { url, state };
  if (entries.length > MAX_ENTRIES) index -= entries.splice(0, 1).length;
  send({ moved: url.search + url.hash });
}

function open(href: string): void {
  sendWrites();
  send({ open: href.startsWith(WORKSPACE_ROOT) ? href.slice(WORKSPACE_ROOT.length - 1) : href });
}

/** Goes to another file, or to a fragment of this page. */
export function navigate(address: unknown, replace = false): void {
  const href = String(address)
    .trim()
    .replace(/^about:srcdoc/, '');
  const [from, to] = [current(), URL.parse(href, current())];
  const isHere = to?.href.split('#')[0] === from.href.split('#')[0];
  if (!to || !isHere) return open(href);
  if (!href.includes('#')) return reload();
  record(to, null, replace || to.hash === from.hash);
  location.replace(`about:srcdoc${to.hash || '#'}`);
}

function reload(): void {
  open(ownPath + current().search + current().hash);
}

function changeState(state: unknown, address: unknown, replace: boolean): void {
  const url = new URL(String(address ?? current()).replace(/^about:srcdoc/, ''), current());
  if (!url.href.startsWith(WORKSPACE_ROOT))
    throw new DOMException(`The history cannot hold another site: ${url.href}`, 'SecurityError');
  replaceFrameState(state, '', `about:srcdoc${url.hash}`);
  record(url, history.state, replace);
}

function traverse(steps: number): void {
  if (index + steps < 0) return send({ back: true });
  const entry = entries[index + steps];
  if (!entry) return;
  const [from, { url, state }] = [current(), entry];
  index += steps;
  changeState(state, url, true);
  dispatchEvent(new PopStateEvent('popstate', { state }));
  if (from.hash === url.hash) return;
  dispatchEvent(new HashChangeEvent('hashchange', { oldURL: from.href, newURL: url.href }));
  showSection();
}

function showSection(): void {
  const { hash } = current();
  const name = new URLSearchParams(`id=${hash.slice(1)}`).get('id');
  if (name) document.getElementById(name)?.scrollIntoView();
}

function standInLocation(): object {
  const standIn = {
    assign: (href: unknown) => navigate(href),
    replace: (href: unknown) => navigate(href, true),
    reload,
    toString: () => current().href,
  };
  const parts = ['href', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const;
  for (const part of parts)
    Object.defineProperty(standIn, part, {
      enumerable: true,
      get: () => current()[part],
      set(value: unknown) {
        if (part === 'href') navigate(value);
        else if (part === 'hash') navigate(`#${String(value).replace(/^#/, '')}`);
        else navigate(Object.assign(current(), { [part]: value }));
      },
    });
  return Object.assign(standIn, { origin: current().origin });
}

export function provideNavigation(path: string, suffix: string): void {
  ownPath = workspaceAddress(path);
  record(new URL(ownPath + suffix), null, false);
  if (current().hash) changeState(null, current(), true);
  const standIn = standInLocation();
  Object.defineProperty(window, LOCATION, {
    value: (value: unknown) => (value === location ? standIn : undefined),
  });

  const go = (steps = 0): void => (steps === 0 ? reload() : void setTimeout(() => traverse(steps)));
  Object.assign(history, {
    pushState: (state: unknown, _: string, address?: unknown) => changeState(state, address, false),
    replaceState: (state: unknown, _: string, address?: unknown) => changeState(state, address, true),
    back: () => go(-1),
    forward: () => go(1),
    go,
  });
  Object.defineProperty(history, 'length', { get: () => entries.length });
  window.open = (address) => {
    if (address && String(address) !== 'about:blank') navigate(address);
    else log({ level: 'error', text: 'A preview cannot open an empty window.' });
    return null;
  };

  addEventListener('popstate', () => {
    // A library has set the real fragment.
    const { hash } = location;
    if (hash !== current().hash) record(Object.assign(current(), { hash }), null, false);
  });
  addEventListener('load', () => setTimeout(() => scrollY === 0 && showSection()));
  addEventListener('error', ({ message }) => {
    if (REFUSED.test(message))
      log({
        level: 'warn',
        text: "To open another page, use a link or write location.href = 'name.html' in the page's own code.",
      });
  });
}
