import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import { relayHeaders } from '../bin/relay.js';
import type { EngineManifest } from './lib/engines/cache';
import { dropOlderEngines, updateEngines } from './lib/engines/updates';

/** The build puts the lists of its files in place of `self.PRECACHE` and `self.ENGINES` (scripts/adapter.js). */
declare const self: ServiceWorkerGlobalScope & { PRECACHE: PrecacheEntry[]; ENGINES: EngineManifest };

/** Only some browsers have static routes. */
type InstallEvent = ExtendableEvent & { addRoutes?(rule: object): Promise<void> };

const FILES = self.PRECACHE;
const ENGINES = self.ENGINES;
const APP = new URL('./', self.location.href).href;
const HASHED_FILES = `${APP}_app/immutable/`;

/** A controller downloads one file at a time. Four of them leave the page two of a browser's six connections. */
const LANES = 4;

const precache = new PrecacheController();
precache.addToCacheList(FILES);

// Fetches only files that are not stored yet, so an update is small and a broken install resumes.
self.addEventListener('install', (event: InstallEvent) => {
  // These are then served without waking this worker, which would hold back a newer one that is taking over.
  // The source names no cache, because each engine has one of its own.
  void event.addRoutes?.({ condition: { urlPattern: '_app/immutable/*' }, source: 'cache' });
  const lanes = Array.from({ length: LANES }, (_, lane) => {
    const share = new PrecacheController();
    share.addToCacheList(FILES.filter((_, index) => index % LANES === lane));
    return share.install(event);
  });
  // The engines come last, so that they never take the room that the app needs.
  event.waitUntil(Promise.all(lanes).then(() => updateEngines(ENGINES, APP)));
});

self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('message', (event) => {
  if (event.data === 'engine-stored') event.waitUntil(catchUp());
  if (event.data === 'take-over') event.waitUntil(self.skipWaiting());
  if (event.data === 'page-started') event.waitUntil(dropOlderVersions(event).then(catchUp));
});

/** Fetches the engines that had no room when this version was installed, or that an older tab has stored since. */
async function catchUp(): Promise<void> {
  // After a failure, the next page that starts tries again.
  await updateEngines(ENGINES, APP).catch(() => undefined);
}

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
    event.respondWith(hashedFile(event.request));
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

/** This is an engine's file, or a chunk that the host has dropped and a tab of an older version still asks for. */
async function hashedFile(request: Request): Promise<Response> {
  return (await caches.match(request)) ?? fetch(request);
}

/** Safe once the page that has just started is the only one, and no newer version shares the cache. */
async function dropOlderVersions(event: ExtendableEvent): Promise<void> {
  const windows = await self.clients.matchAll({ type: 'window' });
  const tabs = windows.filter((client) => client.frameType !== 'nested');
  const { installing, waiting } = self.registration;
  if (tabs.length !== 1 || installing || waiting) return;
  await Promise.all([precache.activate(event), dropOlderEngines(ENGINES, APP)]);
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
