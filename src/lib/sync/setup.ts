/** Turns sync on and off. Each function does its checks first, so a failure changes nothing. */
import { newId } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { resetLedger } from '$lib/store/sync-ledger/documents';
import { openBucket, type BucketAccess } from './backends/backends';
import type { SyncController } from './controller';
import { leaderLock } from './leader/election';
import { CONFIG_SLOT, readConfig, type SyncConfig } from './membership/config';
import { isClosed, readKeyChanges } from './membership/key-change';
import { restartedRemoval } from './membership/removal';
import { updateConfig } from './membership/update-config';
import { originOf } from './membership/vault-copy';
import { DeadLink, deleteInvitation, fetchInvitation, MAKE_ANOTHER } from './pairing/invitations';
import type { PairingLink } from './pairing/pairing-link';
import { repairsSlot } from './replication/replica';
import { headName } from './vault/heads';
import { newSecret, type VaultCredentials } from './vault/secret';
import { ROOT, Vault } from './vault/vault';

/** Holds the original folder of the vault that the ledger describes. It survives key changes and turning sync off. */
const LEDGER_VAULT_SLOT = 'sync/vault';

class ReplacedSecret extends Error {}

/** Writes, lists, reads and deletes a small object, and throws if any of that fails. */
export async function testConnection(access: BucketAccess): Promise<void> {
  const bucket = openBucket(access);
  const name = `${ROOT}test-${newId()}`;
  // Listing comes first, because some servers create a missing bucket when it is written to.
  await bucket.list(name);
  await bucket.put(name, encodeText(name));
  const [listed, read] = [await bucket.list(name), await bucket.get(name)];
  await bucket.delete(name);
  if (listed.length !== 1 || new TextDecoder().decode(read) !== name) {
    throw new Error('The storage does not give back what was just written to it.');
  }
}

/** Whether someone already syncs through this bucket. */
export async function isInUse(access: BucketAccess): Promise<boolean> {
  return (await openBucket(access).list(ROOT)).some(({ name }) => name.includes('/heads/'));
}

/** Starts a new vault with all that this device holds, and returns its secret. */
export async function createVault(sync: SyncController, access: BucketAccess, name: string): Promise<string> {
  await testConnection(access);
  const secret = newSecret();
  await connect(sync, { access, secret }, name);
  return secret;
}

/** Joins an existing vault. `beforeCommit` runs after all checks have passed, and before anything is stored. */
export async function joinVault(
  sync: SyncController,
  credentials: VaultCredentials,
  name: string,
  beforeCommit?: () => Promise<void>,
): Promise<void> {
  await testConnection(credentials.access);
  const vault = await Vault.open(openBucket(credentials.access), credentials.secret);
  const heads = await vault.list(headName(''));
  if ((await readKeyChanges(vault, heads)).length > 0 || (await isClosed(vault, heads))) {
    throw new ReplacedSecret('This code was replaced when a device was removed. Use the new one.');
  }
  if (heads.length === 0 && (await vault.list('batches/')).length === 0) {
    throw new Error(
      'This bucket holds nothing for this code. Check the code, and that the other device shows Synced.',
    );
  }
  await connect(sync, credentials, name, beforeCommit);
}

/** Joins by a pairing link, and deletes its invitation. If a check fails first, the link can be tried again. */
export async function joinByLink(sync: SyncController, link: PairingLink, name: string): Promise<void> {
  const credentials = await fetchInvitation(link);
  await joinVault(sync, credentials, name, () => deleteInvitation(credentials.access, link)).catch(
    (error: unknown) => {
      if (!(error instanceof ReplacedSecret)) throw error;
      throw new DeadLink(`This link stopped working when a device was removed. ${MAKE_ANOTHER}`);
    },
  );
}

/** Stores changes to the settings. They take effect when sync next starts. */
export function storeConfig({ host }: SyncController, changes: Partial<SyncConfig>): Promise<void> {
  return updateConfig(host.store, () => changes);
}

/** Stores changes to the settings and restarts sync. A new access record is tested first. */
export async function changeConfig(sync: SyncController, changes: Partial<SyncConfig>): Promise<void> {
  if (changes.access) await testConnection(changes.access);
  await storeConfig(sync, changes);
  await sync.restart();
}

/** Forgets the bucket's keys and the secret. The data stays, both on this device and in the bucket. */
export async function turnOff(sync: SyncController): Promise<void> {
  await sync.host.store.slot(CONFIG_SLOT).delete();
  await sync.restart();
}

async function connect(
  sync: SyncController,
  { access, secret }: VaultCredentials,
  name: string,
  beforeCommit?: () => Promise<void>,
): Promise<void> {
  const { store } = sync.host;
  const ledgerVault = store.slot<string>(LEDGER_VAULT_SLOT);
  const origin = await originOf(await Vault.open(openBucket(access), secret));
  const sameVault = (await ledgerVault.get()) === origin;
  const before = await readConfig(store);
  if (before && before.secret !== secret && !(before.exclusion && sameVault)) {
    throw new Error('This device already syncs with other devices. Turn that off first, in Settings › Sync.');
  }
  await beforeCommit?.();
  // A removed device joins as a new one does, so that what it deleted meanwhile is not deleted elsewhere without
  // asking.
  const wasRemoved = before?.exclusion?.reason === 'removed';
  if (wasRemoved) await turnOff(sync);
  if (!before || wasRemoved) {
    await navigator.locks.request(leaderLock(store), async () => {
      await resetLedger(store, { sameVault });
      await repairsSlot(store).delete();
      await ledgerVault.set(origin);
    });
  }
  const { remoteRuns = false, keepAllFiles = false, earlier, removal } = before ?? {};
  const kept =
    before?.secret === secret
      ? before
      : { remoteRuns, keepAllFiles, earlier, removal: restartedRemoval(removal) };
  await store.slot<SyncConfig>(CONFIG_SLOT).set({ ...kept, access, secret, name, exclusion: undefined });
  await sync.restart();
}
