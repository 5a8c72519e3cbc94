import { ENGINES, type EngineId } from './table';

/**
 * Resolves once the engine's files can be loaded, and downloads them first if they are not stored. It is cheap to call
 * again. It rejects with a sentence for the user that names the cause. Call it from the page, not from a worker.
 * `onProgress` gets the share that has arrived, from 0 to 1, and is called only during a download.
 */
export function requireEngine(id: EngineId, onProgress?: (share: number) => void): Promise<void> {
  // The build still stores every engine with the app.
  void [ENGINES[id], onProgress];
  return Promise.resolve();
}
