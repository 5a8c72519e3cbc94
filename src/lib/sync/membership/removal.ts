/** The steps of a removal that the removing device takes alone: storing it, and claiming the right to announce it. */
import type { Store } from '$lib/store/store';
import { headName, readHeads } from '../vault/heads';
import { newSecret } from '../vault/secret';
import type { Vault } from '../vault/vault';
import type { Removal, SyncConfig } from './config';
import { readKeyChanges } from './key-change';
import { updateConfig } from './update-config';

/** A claim that is this much older than one's own was abandoned, and is ignored. */
const CLAIM_LIFETIME_MS = 2 * 60_000;

/** Stores a removal, which starts when sync next does. From then on, no work is sent under the old key. */
export function beginRemoval(store: Store, removal: Omit<Removal, 'secret'>): Promise<void> {
  return updateConfig(store, (config) => {
    if (config.exclusion) throw new Error('This device no longer syncs, so it cannot remove another.');
    if (config.removal?.cancelled) throw new Error('Wait until the cancelled removal has been cleared away.');
    if (config.removal?.device === removal.device) return false;
    if (config.removal) throw new Error(`Wait until “${config.removal.name}” has been removed.`);
    return { removal: { ...removal, secret: newSecret() } };
  });
}

/** Cancels the removal at its next step, unless it has been announced by then. */
export function markCancelled(store: Store): Promise<void> {
  return updateConfig(store, ({ removal }) => !!removal && { removal: { ...removal, cancelled: true } });
}

/**
 * The removal to continue with after this device has moved to another key. It is undefined if it was cancelled, or if
 * that key change already `removed` the same device. It gets a new secret, since the previous one may be in use.
 */
export function restartedRemoval(removal: Removal | undefined, removed?: string): Removal | undefined {
  if (!removal || removal.cancelled || removal.device === removed) return undefined;
  const staying = Object.fromEntries(Object.entries(removal.staying).filter(([id]) => id !== removed));
  return { ...removal, staying, secret: newSecret() };
}

/** Whether another device has already moved to the new vault, which proves that the key change was announced. */
export async function isVaultInUse(next: Vault): Promise<boolean> {
  const listed = await next.list(headName(''));
  const heads = await readHeads(next, new Map(), listed);
  const arrived = [...heads.values()].some(({ head }) => head && head.seen === undefined);
  return arrived || (await readKeyChanges(next, listed)).length > 0;
}

/** The devices that stay, without any that another device has removed since the user confirmed. */
export function remainingDevices({ staying }: Removal, { publicKeys = {} }: SyncConfig): Removal['staying'] {
  return Object.fromEntries(Object.entries(staying).filter(([id, key]) => !key || publicKeys[id] === key));
}

/**
 * Mutual exclusion for key changes: throws if another device is about to announce one. Each device writes its claim
 * before it lists the claims, so at least one of two sees the other. The one with the higher id withdraws.
 */
export async function claimKeyChange(vault: Vault, device: string): Promise<void> {
  const name = `claims/${device}`;
  await vault.write(name, {});
  const claims = await vault.list('claims/');
  const now = claims.find((claim) => claim.name === name)?.modified ?? 0;
  const competing = claims.filter((claim) => claim.name !== name && now - claim.modified < CLAIM_LIFETIME_MS);
  if (competing.length === 0) return;
  if (competing.some((claim) => claim.name < name)) await vault.delete(name);
  throw new Error('Another device is removing one at this moment. This removal follows it.');
}
