import type { Store } from '$lib/store/store';
import type { BucketAccess } from './access';

/** All that a device needs to join a vault. */
export interface Invitation {
  access: BucketAccess;
  /** 256 random bits in hex, from which the encryption keys are derived. */
  secret: string;
}

/** This device's own settings. They are in the device table, so they are neither synced nor backed up. */
export interface SyncConfig extends Invitation {
  name: string;
  remoteRuns: boolean;
  keepAllFiles: boolean;
}

export const CONFIG_SLOT = 'sync';
/** The channel that tells every tab to read the settings again. */
export const CONFIG_TOPIC = 'sync-config';

export function readConfig({ db }: Store): Promise<SyncConfig | undefined> {
  return db.device.get(CONFIG_SLOT) as Promise<SyncConfig | undefined>;
}

export function leaderLock({ db }: Store): string {
  return `${db.name}/sync`;
}
