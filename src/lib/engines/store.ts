import { messageOf, TemporaryError } from '$lib/base/errors';
import { Signal, type Readable } from '$lib/base/signal';
import { cachedEngineIds, EngineCache, sizeOf, type EngineFiles } from './cache';
import { DownloadError, fetchAppFile } from './download';
import { ENGINES, type EngineId } from './table';
import { dropEngineAmongModels } from './updates';

export interface EngineStatus {
  id: EngineId;
  bytes: number;
  /** An engine is `partial` after a download that did not finish. */
  state: 'stored' | 'partial' | 'absent';
}

/** A download in this tab: the share that has arrived, from 0 to 1, or why it failed. */
export type EngineDownload = { share: number; error?: undefined } | { share?: undefined; error: string };

/** The build lists the files of every engine in the table. */
type Manifest = Record<EngineId, EngineFiles>;

/** Every tab hears on this channel that the stored engines have changed. */
const CHANNEL = 'easel-engines';

const downloads = new Signal<Partial<Record<EngineId, EngineDownload>>>({});
const running = new Map<EngineId, { done: Promise<void>; controller: AbortController }>();
let manifest: Manifest | undefined;

export const engineDownloads: Readable<Partial<Record<EngineId, EngineDownload>>> = downloads;

/** The development server serves no list of engines, and an insecure origin has no Cache Storage. */
export function canStoreEngines(): boolean {
  return 'caches' in globalThis && manifestAddress() !== '';
}

/**
 * Resolves once the engine's files can be loaded, and downloads them first if they are not stored. It is cheap to call
 * again. It rejects with a sentence for the user that names the cause. Call it from the page, not from a worker.
 * `onProgress` gets the share that has arrived, from 0 to 1, and is called only during a download.
 *
 * An engine that the browser has no room for still works while online, so that failure shows only in Settings.
 */
export async function requireEngine(id: EngineId, onProgress?: (share: number) => void): Promise<void> {
  if (!canStoreEngines()) return;
  if (!running.has(id)) {
    const controller = new AbortController();
    running.set(id, { controller, done: store(id, controller.signal).finally(() => running.delete(id)) });
  }
  const stop = downloads.subscribe(({ [id]: download }) => {
    if (download?.share !== undefined) onProgress?.(download.share);
  });
  await running.get(id)?.done.finally(stop);
}

/** Stops this tab's download. The files that have arrived stay, so the next download resumes. */
export async function cancelDownload(id: EngineId): Promise<void> {
  const job = running.get(id);
  job?.controller.abort();
  await job?.done.catch(() => undefined);
}

export async function removeEngine(id: EngineId): Promise<void> {
  await cancelDownload(id);
  await dropEngineAmongModels(id, appAddress());
  await new EngineCache(id, {}, appAddress()).remove();
  setDownload(id, undefined);
  announce();
}

/** The engines that this browser has a use for or has stored, in the order of the table. */
export async function listEngines(): Promise<EngineStatus[]> {
  const files = await loadManifest();
  const cached = await cachedEngineIds(appAddress());
  const statuses: EngineStatus[] = [];
  for (const id of Object.keys(ENGINES) as EngineId[]) {
    const bytes = sizeOf(files[id]);
    const cache = new EngineCache(id, files[id], appAddress());
    const missing = cached.includes(id) ? sizeOf(await cache.missing()) : bytes;
    const hasFiles = missing < bytes || (await cache.isKept());
    const state = missing === 0 ? 'stored' : hasFiles ? 'partial' : 'absent';
    if (hasFiles || (ENGINES[id].suitsBrowser?.() ?? true)) statuses.push({ id, bytes, state });
  }
  return statuses;
}

/** Calls the listener whenever any tab stores or removes an engine. Returns a function that stops this. */
export function watchEngines(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = listener;
  return () => channel.close();
}

async function store(id: EngineId, signal: AbortSignal): Promise<void> {
  const { name } = ENGINES[id];
  let changed = false;
  const onProgress = (share: number): void => {
    changed = true;
    setDownload(id, { share });
  };
  try {
    await new EngineCache(id, (await loadManifest())[id], appAddress()).fill({ signal, onProgress });
    setDownload(id, undefined);
    if (changed) void tellNewestVersion();
  } catch (cause) {
    if (signal.aborted) {
      setDownload(id, undefined);
      throw new TemporaryError(`The download of the engine “${name}” was cancelled.`, { cause });
    }
    const isDownload = cause instanceof DownloadError;
    const error = isDownload
      ? `The engine “${name}” could not be downloaded: ${cause.message}`
      : `The engine “${name}” could not be stored for offline use. ${messageOf(cause)}`;
    setDownload(id, { error });
    if (isDownload) throw new TemporaryError(error, { cause });
  } finally {
    if (changed) announce();
  }
}

/** A newer version that is already installed has to fetch its own files for an engine that is stored only now. */
async function tellNewestVersion(): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  const registration = await navigator.serviceWorker.getRegistration();
  (registration?.installing ?? registration?.waiting ?? registration?.active)?.postMessage('engine-stored');
}

function setDownload(id: EngineId, download: EngineDownload | undefined): void {
  downloads.set({ ...downloads.value, [id]: download });
}

function announce(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(undefined);
  channel.close();
}

async function loadManifest(): Promise<Manifest> {
  return (manifest ??= (await (await fetchAppFile(manifestAddress())).json()) as Manifest);
}

/** The page names the list of its own version (scripts/adapter.js), so a tab keeps its list through an update. */
function manifestAddress(): string {
  return document.querySelector<HTMLMetaElement>('meta[name="engines"]')?.content ?? '';
}

function appAddress(): string {
  return new URL('./', document.baseURI).href;
}
