import type { Store } from '$lib/store/store';
import { CONFIG_SLOT, readConfig, type SyncConfig } from './config';

/** Changes some fields of the stored settings in one transaction, unless sync is off. */
export function updateConfig(
  store: Store,
  changes: (config: SyncConfig) => Partial<SyncConfig> | false,
): Promise<void> {
  const { db } = store;
  return db.transaction('rw', db.device, async () => {
    const config = await readConfig(store);
    if (config) await db.device.put({ ...config, ...changes(config) }, CONFIG_SLOT);
  });
}
