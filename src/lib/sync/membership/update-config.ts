import type { Store } from '$lib/store/store';
import { CONFIG_SLOT, type SyncConfig } from './config';

/** Changes some fields of the stored settings in one transaction. It does nothing while sync is off. */
export async function updateConfig(
  store: Store,
  changes: (config: SyncConfig) => Partial<SyncConfig> | false,
): Promise<void> {
  await store.slot<SyncConfig>(CONFIG_SLOT).update((config) => config && { ...config, ...changes(config) });
}
