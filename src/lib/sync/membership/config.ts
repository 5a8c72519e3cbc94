import type { Store } from '$lib/store/store';
import type { BucketAccess } from '../backends/s3/access';
import type { SignedChange } from './key-change';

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
  /** By device, the first public key that this one saw of it. */
  publicKeys?: Record<string, string>;
  /** Devices that have since been seen with another public key. No new secret is encrypted for them. */
  disputed?: string[];
  removal?: Removal;
  /** The secrets that were replaced, by their key's id. */
  earlier?: Record<string, EarlierKey>;
  /** The last removal, until the user has been shown the new recovery code. */
  newCode?: { removed: string; by?: string };
  exclusion?: Exclusion;
}

/** A removal that the user has confirmed on this device, and that is not finished. */
export interface Removal {
  device: string;
  name: string;
  /** The secret that will replace the present one. */
  secret: string;
  /** The other devices that the user was told would stay, each with its public key where that is known. */
  staying: Record<string, string | null>;
  /** The user has given it up, and its copy has yet to be deleted. */
  cancelled?: boolean;
}

export interface EarlierKey {
  secret: string;
  /** What ended its use. */
  change: SignedChange;
  /** Its folder has been cleared of all else. */
  emptied?: boolean;
}

/** Why this device no longer syncs: the key was changed without it, or it cannot tell which change is true. */
export type Exclusion = { reason: 'removed' | 'left-out'; by: string } | { reason: 'conflict' };

export const CONFIG_SLOT = 'sync';
/** The channel that tells every tab to read the settings again. */
export const CONFIG_TOPIC = 'sync-config';

export function readConfig({ db }: Store): Promise<SyncConfig | undefined> {
  return db.device.get(CONFIG_SLOT) as Promise<SyncConfig | undefined>;
}

export function leaderLock({ db }: Store): string {
  return `${db.name}/sync`;
}
