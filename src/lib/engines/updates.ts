// What the service worker does to carry stored engines from one version of the app to the next.
import { cachedEngineIds, EngineCache, type EngineManifest } from './cache';
import { DownloadError } from './download';
import { deviceEngineId } from './wllama-builds';

/** Earlier releases kept the engine for on-device models in this cache, beside the models. */
const MODELS_CACHE = 'easel-device-models';

/**
 * Stores this version's files for each engine that the user keeps, and rejects if one cannot be downloaded.
 * An engine that there is no room for is skipped. Room often comes only when the older version's files are dropped, so
 * waiting for it would hold back the update for good.
 */
export async function updateEngines(manifest: EngineManifest, app: string): Promise<void> {
  for (const [id, files] of Object.entries(manifest)) {
    const cache = new EngineCache(id, files, app);
    const isAmongModels = id === deviceEngineId() && (await engineAmongModels(app)).length > 0;
    if (!isAmongModels && !(await cache.isKept())) continue;
    await cache.fill().catch((error: unknown) => {
      if (error instanceof DownloadError) throw error;
    });
  }
}

/** Deletes every engine file that this version does not use. No tab of another version may be open. */
export async function dropOlderEngines(manifest: EngineManifest, app: string): Promise<void> {
  for (const id of await cachedEngineIds(app)) {
    const cache = new EngineCache(id, manifest[id] ?? {}, app);
    await (id in manifest ? cache.prune() : cache.remove());
  }
  if (await new EngineCache(deviceEngineId(), {}, app).isKept())
    await dropEngineAmongModels(deviceEngineId(), app);
}

/** Deletes the copy of an engine that an earlier release stored, if there is one. */
export async function dropEngineAmongModels(id: string, app: string): Promise<void> {
  if (id !== deviceEngineId()) return;
  for (const request of await engineAmongModels(app)) await (await caches.open(MODELS_CACHE)).delete(request);
}

async function engineAmongModels(app: string): Promise<Request[]> {
  if (!(await caches.has(MODELS_CACHE))) return [];
  const entries = await (await caches.open(MODELS_CACHE)).keys();
  return entries.filter(({ url }) => url.startsWith(`${app}_app/`));
}
