import { unlessAborted } from '$lib/base/async';
import type { ModelInfo } from '$lib/domain/models';
import { requireEngine } from '$lib/engines/store';
import { deviceEngineId } from '$lib/engines/wllama-builds';
import { deleteModel, readModel, saveModel } from './cache';
import { DEVICE_WINDOW, unload, withEngine } from './engine';
import { pageOf, type OfferedModel } from './offered';

/** The engine reads no larger file in one piece. */
const MAX_BYTES = 2 ** 31;

export interface InstallOptions {
  signal: AbortSignal;
  /** From 0 to 1 while the file is stored. It is then loaded once, which proves that it runs. */
  onProgress(fraction: number): void;
}

export async function downloadModel(offer: OfferedModel, job: InstallOptions): Promise<ModelInfo> {
  // The engine comes first, so that the far larger model is not downloaded in vain, and does not take the engine's room.
  await unlessAborted(requireEngine(deviceEngineId()), job.signal);
  const failed = (cause: string): Error => new Error(`${offer.name} could not be downloaded: ${cause}`);
  const response = await fetch(`${pageOf(offer)}/resolve/main/${offer.file}`, {
    signal: job.signal,
    cache: 'no-store',
  }).catch(() => {
    throw failed('Hugging Face is out of reach. Check your connection.');
  });
  if (!response.ok || !response.body) {
    throw failed(
      `Hugging Face answered ${response.status}. Get a GGUF file from the model’s page and choose it here.`,
    );
  }
  const size = Number(response.headers.get('content-length')) || offer.bytes;
  return { ...(await install(offer.file, response.body, size, job)), name: offer.name };
}

export async function addModelFile(file: File, job: InstallOptions): Promise<ModelInfo> {
  if ((await file.slice(0, 4).text()) !== 'GGUF') throw new Error(`${file.name} is not a GGUF model file.`);
  if (file.size >= MAX_BYTES) throw new Error(`${file.name} is over 2 GB, the most that a browser can load.`);
  await unlessAborted(requireEngine(deviceEngineId()), job.signal);
  return {
    ...(await install(file.name, file.stream(), file.size, job)),
    name: file.name.replace(/\.gguf$/i, ''),
  };
}

export async function removeModel(id: string): Promise<void> {
  await deleteModel(id);
  void unload(id);
}

async function install(
  id: string,
  content: ReadableStream,
  size: number,
  { signal, onProgress }: InstallOptions,
): Promise<ModelInfo> {
  const stored = await readModel(id);
  if (stored) {
    await content.cancel();
    if (stored.size === size) return describeModel(id);
    throw new Error(`Another model named ${id} is stored already. Remove it first, or rename the file.`);
  }
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onProgress(Math.min((received += chunk.length) / size, 1));
      output.enqueue(chunk);
    },
  });
  try {
    await saveModel(id, content.pipeThrough(counter, { signal })).catch((error: Error) => {
      const full = error.name === 'QuotaExceededError';
      throw new Error(
        full
          ? `There is no room for ${id} in this browser’s storage. Free some space, or choose a smaller model.`
          : `${id} was interrupted before it was stored. Try again.`,
      );
    });
    onProgress(1);
    const info = await describeModel(id);
    signal.throwIfAborted();
    return info;
  } catch (error) {
    await removeModel(id);
    throw error;
  }
}

/** Loads a stored model, to read what it can do. */
export function describeModel(id: string): Promise<ModelInfo> {
  return withEngine(id, (engine) => ({
    id,
    contextWindow: Math.min(DEVICE_WINDOW, engine.getModelMetadata().hparams.nCtxTrain),
    local: true,
    tools: /tool/.test(engine.getChatTemplate() ?? ''),
    vision: false,
  }));
}
