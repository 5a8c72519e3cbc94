/** Turning sync on and off. Each step checks first, so a failure changes nothing. */
import { newId } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { resetLedger } from '$lib/store/sync-ledger/documents';
import type { BucketAccess } from './backends/s3/access';
import { Bucket } from './backends/s3/s3-bucket';
import type { SyncSwitch } from './controller';
import { CONFIG_SLOT, leaderLock, readConfig, type Invitation, type SyncConfig } from './membership/config';
import { isClosed, readKeyChanges } from './membership/key-change';
import { carriedOver } from './membership/removal';
import { updateConfig } from './membership/update-config';
import { originOf } from './membership/vault-copy';
import { DeadLink, deleteInvitation, fetchInvitation, MAKE_ANOTHER } from './pairing/invitations';
import { newSecret, type PairingLink } from './pairing/pairing-link';
import { REPAIRS } from './replication/replica';
import { headName } from './vault/heads';
import { ROOT, Vault } from './vault/vault';

/** The first folder of the vault that the ledger is true of. It outlasts turning sync off, and changes of key. */
const LEDGER_VAULT = 'sync/vault';

class ReplacedSecret extends Error {}

/** Writes, lists, reads and deletes a small object, and throws what went wrong. */
export async function testConnection(access: BucketAccess): Promise<void> {
  const bucket = new Bucket(access);
  const name = `${ROOT}test-${newId()}`;
  // Listing comes first: some servers answer a write to a missing bucket by making it.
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
  return (await new Bucket(access).list(ROOT)).some(({ name }) => name.includes('/heads/'));
}

/** Starts a new vault with all that this device holds, and returns its secret. */
export async function createVault(sync: SyncSwitch, access: BucketAccess, name: string): Promise<string> {
  await testConnection(access);
  const secret = newSecret();
  await connect(sync, { access, secret }, name);
  return secret;
}

/** Merges this device with an existing vault. `checked` runs once nothing stands in the way, and before anything changes. */
export async function joinVault(
  sync: SyncSwitch,
  invitation: Invitation,
  name: string,
  checked?: () => Promise<void>,
): Promise<void> {
  await testConnection(invitation.access);
  const vault = await Vault.open(new Bucket(invitation.access), invitation.secret);
  const heads = await vault.list(headName(''));
  if ((await readKeyChanges(vault, heads)).length > 0 || (await isClosed(vault, heads))) {
    throw new ReplacedSecret('This code was replaced when a device was removed. Use the new one.');
  }
  if (heads.length === 0 && (await vault.list('batches/')).length === 0) {
    throw new Error(
      'This bucket holds nothing for this code. Check the code, and that the other device shows Synced.',
    );
  }
  await connect(sync, invitation, name, checked);
}

/** Joins by a pairing link, and uses it up. A failure before that leaves the link good for another try. */
export async function joinByLink(sync: SyncSwitch, link: PairingLink, name: string): Promise<void> {
  const invitation = await fetchInvitation(link);
  await joinVault(sync, invitation, name, () => deleteInvitation(invitation.access, link)).catch(
    (error: unknown) => {
      if (!(error instanceof ReplacedSecret)) throw error;
      throw new DeadLink(`This link stopped working when a device was removed. ${MAKE_ANOTHER}`);
    },
  );
}

/** The changes take effect when sync next starts. */
export function storeConfig({ host }: SyncSwitch, changes: Partial<SyncConfig>): Promise<void> {
  return updateConfig(host.store, () => changes);
}

export async function changeConfig(sync: SyncSwitch, changes: Partial<SyncConfig>): Promise<void> {
  if (changes.access) await testConnection(changes.access);
  await storeConfig(sync, changes);
  await sync.restart();
}

/** Forgets the keys. The data stays, here and in the bucket. */
export async function turnOff(sync: SyncSwitch): Promise<void> {
  await sync.host.store.db.device.delete(CONFIG_SLOT);
  await sync.restart();
}

async function connect(
  sync: SyncSwitch,
  { access, secret }: Invitation,
  name: string,
  checked?: () => Promise<void>,
): Promise<void> {
  const { store } = sync.host;
  const { device } = store.db;
  const origin = await originOf(await Vault.open(new Bucket(access), secret));
  const sameVault = (await device.get(LEDGER_VAULT)) === origin;
  const before = await readConfig(store);
  if (before && before.secret !== secret && !(before.exclusion && sameVault)) {
    throw new Error('This device already syncs with other devices. Turn that off first, in Settings › Sync.');
  }
  await checked?.();
  // What was deleted on a device while it was removed must not be deleted on the others unasked.
  const wasRemoved = before?.exclusion?.reason === 'removed';
  if (wasRemoved) await turnOff(sync);
  if (!before || wasRemoved) {
    await navigator.locks.request(leaderLock(store), async () => {
      await resetLedger(store.db, { sameVault });
      await device.delete(REPAIRS);
      await device.put(origin, LEDGER_VAULT);
    });
  }
  const { remoteRuns = false, keepAllFiles = false, earlier, removal } = before ?? {};
  const kept =
    before?.secret === secret ? before : { remoteRuns, keepAllFiles, earlier, removal: carriedOver(removal) };
  await device.put({ ...kept, access, secret, name, exclusion: undefined } satisfies SyncConfig, CONFIG_SLOT);
  await sync.restart();
}
