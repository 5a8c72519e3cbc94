/** The removing device's part: it copies the vault under a new secret, and waits its turn to announce that. */
import type { Store } from '$lib/store/store';
import type { Removal } from './config';
import { headName, readHeads } from './heads';
import { readKeyChanges } from './key-change';
import { newSecret } from './pairing';
import type { Replica } from './replica';
import { updateConfig } from './update-config';
import type { Vault } from './vault';
import { copyData, copyDevices } from './vault-copy';

/** Others go on writing during the copy. What they write after this many passes, they send again themselves. */
const MOST_PASSES = 4;
/** A claim this much older than one's own is of a device that was closed half-way. */
const CLAIM_MS = 2 * 60_000;

/** Stores the decision, which takes effect when sync next starts. From then on nothing is sent under the old key. */
export function beginRemoval(store: Store, removal: Omit<Removal, 'secret'>): Promise<void> {
  return updateConfig(store, (config) => {
    if (config.exclusion) throw new Error('This device no longer syncs, so it cannot remove another.');
    if (config.removal?.device === removal.device) return false;
    if (config.removal) throw new Error(`Wait until “${config.removal.name}” has been removed.`);
    return { removal: { ...removal, secret: newSecret() } };
  });
}

/** Whether another device has already moved to the new vault, so that the change must have been announced. */
export async function isInhabited(next: Vault): Promise<boolean> {
  const listed = await next.list(headName(''));
  const heads = await readHeads(next, new Map(), listed);
  const arrived = [...heads.values()].some(({ head }) => head && head.seen === undefined);
  return arrived || (await readKeyChanges(next, listed)).length > 0;
}

/** Call it after a pull. It goes on where an earlier call was cut. */
export async function copyVault(
  { db, deviceId }: Store,
  replica: Replica<unknown>,
  [from, to]: [Vault, Vault],
  { staying }: Removal,
): Promise<void> {
  for (let pass = 1; (await copyData(db, from, to)) && pass < MOST_PASSES; pass++) await replica.pull();
  await copyDevices(to, replica.heads, { ...staying, [deviceId]: null });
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
