import type { Store } from '$lib/store/store';
import type { VaultCredentials } from '../vault/secret';
import type { Exclusion } from './exclusion';
import type { SignedChange } from './key-change';

/** This device's sync settings. They are stored in a device slot, so they are neither synced nor backed up. */
export interface SyncConfig extends VaultCredentials {
  name: string;
  remoteRuns: boolean;
  keepAllFiles: boolean;
  /** The pinned public key of each other device, which is the first one that this device saw. */
  publicKeys?: Record<string, string>;
  /** Devices that were later seen with a different public key. No new secret is encrypted for them. */
  disputed?: string[];
  removal?: Removal;
  /** The secrets that were replaced, by their key's id. */
  earlier?: Record<string, EarlierKey>;
  /** The last removal, until the user has been shown the new recovery code. */
  newCode?: { removed: string; by?: string };
  exclusion?: Exclusion;
}

/** A removal of another device that the user has confirmed here, and that is not finished yet. */
export interface Removal {
  device: string;
  name: string;
  /** The secret that will replace the present one. */
  secret: string;
  /** The other devices that the user was told would stay, each with its public key where that is known. */
  staying: Record<string, string | null>;
  /** The user has cancelled the removal, and its copy of the vault has not been deleted yet. */
  cancelled?: boolean;
}

export interface EarlierKey {
  secret: string;
  /** The key change that replaced it. */
  change: SignedChange;
  /** Everything but the key change has been deleted from its folder. */
  emptied?: boolean;
}

export const CONFIG_SLOT = 'sync';
/** The channel that tells every tab to read the settings again. */
export const CONFIG_TOPIC = 'sync-config';

/** Undefined while sync is off. */
export function readConfig(store: Store): Promise<SyncConfig | undefined> {
  return store.slot<SyncConfig>(CONFIG_SLOT).get();
}
