/** The removing device's decision, and its turn to announce the new secret. */
import type { Store } from '$lib/store/store';
import { newSecret } from '../pairing/pairing-link';
import { headName, readHeads } from '../vault/heads';
import type { Vault } from '../vault/vault';
import type { Removal, SyncConfig } from './config';
import { readKeyChanges } from './key-change';
import { updateConfig } from './update-config';

/** A claim this much older than one's own is of a device that was closed half-way. */
const CLAIM_MS = 2 * 60_000;

/** Stores the decision, which takes effect when sync next starts. From then on nothing is sent under the old key. */
export function beginRemoval(store: Store, removal: Omit<Removal, 'secret'>): Promise<void> {
  return updateConfig(store, (config) => {
    if (config.exclusion) throw new Error('This device no longer syncs, so it cannot remove another.');
    if (config.removal?.cancelled) throw new Error('Wait until the cancelled removal has been cleared away.');
    if (config.removal?.device === removal.device) return false;
    if (config.removal) throw new Error(`Wait until “${config.removal.name}” has been removed.`);
    return { removal: { ...removal, secret: newSecret() } };
  });
}

/** Has the removal given up at its next step, unless it has been announced by then. */
export function markCancelled(store: Store): Promise<void> {
  return updateConfig(store, ({ removal }) => !!removal && { removal: { ...removal, cancelled: true } });
}

/**
 * What is left of a removal when this device takes another key, with which the device `removed` may have gone. It starts
 * again with a new secret, since the one before may be in use.
 */
export function carriedOver(removal: Removal | undefined, removed?: string): Removal | undefined {
  if (!removal || removal.cancelled || removal.device === removed) return undefined;
  const staying = Object.fromEntries(Object.entries(removal.staying).filter(([id]) => id !== removed));
  return { ...removal, staying, secret: newSecret() };
}

/** Whether another device has already moved to the new vault, so that the change must have been announced. */
export async function hasDevices(next: Vault): Promise<boolean> {
  const listed = await next.list(headName(''));
  const heads = await readHeads(next, new Map(), listed);
  const arrived = [...heads.values()].some(({ head }) => head && head.seen === undefined);
  return arrived || (await readKeyChanges(next, listed)).length > 0;
}

/** The devices that stay, less any that another device has removed since the user was asked. */
export function stillStaying({ staying }: Removal, { publicKeys = {} }: SyncConfig): Removal['staying'] {
  return Object.fromEntries(Object.entries(staying).filter(([id, key]) => !key || publicKeys[id] === key));
}

/**
 * Throws unless this device alone may announce a change. Each writes its claim before it looks for others, so of two
 * at least one sees the other. The one with the higher id then gives way.
 */
export async function claimTurn(vault: Vault, device: string): Promise<void> {
  const name = `claims/${device}`;
  await vault.write(name, {});
  const claims = await vault.list('claims/');
  const now = claims.find((claim) => claim.name === name)?.modified ?? 0;
  const rivals = claims.filter((claim) => claim.name !== name && now - claim.modified < CLAIM_MS);
  if (rivals.length === 0) return;
  if (rivals.some((claim) => claim.name < name)) await vault.delete(name);
  throw new Error('Another device is removing one at this moment. This removal follows it.');
}
