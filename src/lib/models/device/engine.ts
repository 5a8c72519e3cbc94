import { Wllama } from '@wllama/wllama';
import compatWorker from '@wllama/wllama-compat/wasm/wllama.js?raw';
import compatWasm from '@wllama/wllama-compat/wasm/wllama.wasm?url';
import wasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { requireEngine } from '$lib/engines/store';
import { ModelError } from '../model';
import { readModel } from './cache';

export const DEVICE_WINDOW = 8192;
/** The engine notices Stop only between batches. */
const BATCH = 128;
const IDLE_MS = 10 * 60_000;

/** One model is in memory at a time, and one caller uses it at a time. */
let loaded: { id: string; engine: Wllama } | undefined;
const queue = new Queue();
let idle: ReturnType<typeof setTimeout> | undefined;

export function withEngine<T>(id: string, use: (engine: Wllama) => Promise<T> | T): Promise<T> {
  return queue.run(async () => {
    clearTimeout(idle);
    try {
      if (loaded?.id !== id) await stop();
      loaded ??= { id, engine: await start(id) };
      return await use(loaded.engine);
    } catch (error) {
      // The worker does not recover from a trap, such as running out of memory.
      if (error instanceof Error && error.name === 'RuntimeError') await stop();
      throw error;
    } finally {
      idle = setTimeout(() => void unload(id), IDLE_MS);
    }
  });
}

export function unload(id: string): Promise<void> {
  return queue.run(async () => {
    if (loaded?.id === id) await stop();
  });
}

async function stop(): Promise<void> {
  await loaded?.engine.exit();
  loaded = undefined;
}

async function start(id: string): Promise<Wllama> {
  const model = await readModel(id);
  if (!model) {
    throw new ModelError(
      'unknown-model',
      `${id} is not stored on this device. Add it again in Settings, or choose another model.`,
    );
  }
  const paths = { default: wasm };
  const silent = (): void => undefined;
  const engine = new Wllama(paths, {
    suppressNativeLog: true,
    logger: { ...console, debug: silent, log: silent, warn: silent },
  });
  // Safari needs a slower build, which wllama would otherwise fetch from a CDN.
  const binary = await readBinary(engine.getWorkerResources().compat).catch((error: unknown) => {
    throw new ModelError('offline', messageOf(error));
  });
  paths.default = URL.createObjectURL(binary);
  engine.setCompat({ wasm: paths.default, worker: { code: compatWorker } });
  try {
    await engine.loadModel([model], {
      n_ctx: DEVICE_WINDOW,
      n_batch: BATCH,
      n_parallel: 1,
      jinja: true,
      warmup: false,
    });
    if (!engine.getLoadedContextInfo().n_vocab) throw new Error('the engine could not read it');
    return engine;
  } catch (error) {
    await engine.exit();
    throw new ModelError(
      'other',
      `${id} could not be loaded (${messageOf(error)}). It may be damaged or too large for this device. Try a smaller model.`,
    );
  } finally {
    URL.revokeObjectURL(paths.default);
  }
}

/** The page reads the binary for wllama, since not every browser lets the service worker answer wllama's own worker. */
async function readBinary(compat: boolean): Promise<Blob> {
  await requireEngine(compat ? 'device-models-compat' : 'device-models');
  const address = compat ? compatWasm : wasm;
  const response = (await caches.match(address)) ?? (await fetch(address));
  return new Blob([await response.blob()], { type: 'application/wasm' });
}
