import { unlessAborted } from '$lib/base/async';
import { requireEngine } from '$lib/engines/store';
import { ENGINES, type EngineId } from '$lib/engines/table';
import type { WriteOptions } from '../document';

/** Shows the progress of an engine's first download. If the export is cancelled, the download goes on for the next. */
export function downloadEngine(id: EngineId, { signal, onProgress }: WriteOptions): Promise<void> {
  const report = (share: number): void =>
    onProgress?.(`Downloading “${ENGINES[id].name}”, ${Math.round(share * 100)}%`);
  return unlessAborted(requireEngine(id, report), signal);
}
