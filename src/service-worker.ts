import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import { relayHeaders } from '../bin/relay.js';

/** The build puts the list of its files in place of `self.PRECACHE` (scripts/adapter.js). */
declare const self: ServiceWorkerGlobalScope & { PRECACHE: PrecacheEntry[] };

/** Only some browsers have static routes. */
type InstallEvent = ExtendableEvent & { addRoutes?(rule: object): Promise<void> };

const FILES = self.PRECACHE;
const HASHED_FILES = new URL('_app/immutable/', self.location.href).href;

/** A controller downloads one file at a time. Four of them leave the page two of a browser's six connections. */
const LANES = 4;

const precache = new PrecacheController();
precache.addToCacheList(FILES);

// Fetches only files that are not stored yet, so an update is small and a broken install resumes.
self.addEventListener('install', (event: InstallEvent) => {
  // These are then served without waking this worker, which would hold back a newer one that is taking over.
  void event.addRoutes?.({
    condition: { urlPattern: '_app/immutable/*' },
    source: { cacheName: precache.strategy.cacheName },
  });
  for (let lane = 0; lane < LANES; lane++) {
    const share = new PrecacheController();
    share.addToCacheList(FILES.filter((_, index) => index % LANES === lane));
    void share.install(event);
  }
});

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(self.skipWaiting());
  if (event.data === 'page-started') event.waitUntil(dropOlderVersions(event));
});

// Anything but the app's own files, such as a request to a model server, is left to the browser.
self.addEventListener('fetch', (event) => {
  if (event.request.method !== 'GET') return;
  const url = precachedAddress(event.request.url);
  if (precache.getCacheKeyForURL(url)) {
    const stored = precache.createHandlerBoundToURL(url)({
      event,
      request: event.request,
      url: new URL(url),
    });
    const headers = relayHeaders(new URL(event.request.url));
    event.respondWith(headers ? asRelay(stored, headers) : stored);
  } else if (url.startsWith(HASHED_FILES)) {
    event.respondWith(fileOfOlderVersion(event.request));
  }
});

/** A static host sends no allowlist, and one that was stored with the file is for another query. The host's other headers stay. */
async function asRelay(stored: Promise<Response>, headers: Record<string, string>): Promise<Response> {
  const { body, status, headers: fromHost } = await stored;
  const relay = new Response(body, { status, headers: fromHost });
  relay.headers.delete('connection-allowlist');
  for (const [name, value] of Object.entries(headers)) relay.headers.set(name, value);
  return relay;
}

function precachedAddress(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/index\.html$/, '/');
}

/** A tab that has not reloaded since an update still asks for its own chunks, which the host has dropped. */
async function fileOfOlderVersion(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: precache.strategy.cacheName })) ?? fetch(request);
}

/** Safe once the page that has just started is the only one, and no newer version shares the cache. */
async function dropOlderVersions(event: ExtendableEvent): Promise<void> {
  const windows = await self.clients.matchAll({ type: 'window' });
  const tabs = windows.filter((client) => client.frameType !== 'nested');
  const { installing, waiting } = self.registration;
  if (tabs.length === 1 && !installing && !waiting) await precache.activate(event);
}

/** An automation's notification leads to the conversation of its run. */
self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  const address = new URL(event.notification.data as string, self.registration.scope).href;
  const show = async (): Promise<unknown> => {
    const [tab] = await self.clients.matchAll({ type: 'window' });
    return tab ? (await tab.focus()).navigate(address) : self.clients.openWindow(address);
  };
  event.waitUntil(show());
});
