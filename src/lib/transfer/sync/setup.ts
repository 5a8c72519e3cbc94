/** Turning sync on and off. Each step checks first, so a failure changes nothing. */
import { newId } from '$lib/domain/ids';
import { encodeText } from '$lib/domain/text';
import type { BucketAccess } from './access';
import { Bucket } from './bucket';
import { CONFIG_SLOT, leaderLock, readConfig, type Invitation, type SyncConfig } from './config';
import { headName } from './heads';
import { resetLedger } from './ledger';
import { newSecret } from './pairing';
import { REPAIRS } from './replica';
import type { SyncSwitch } from './switch';
import { ROOT, Vault } from './vault';

/** The vault that the ledger is true of. It outlasts turning sync off. */
const LEDGER_VAULT = 'sync/vault';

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

/** Merges this device with an existing vault. */
export async function joinVault(sync: SyncSwitch, invitation: Invitation, name: string): Promise<void> {
  await testConnection(invitation.access);
  const vault = await Vault.open(new Bucket(invitation.access), invitation.secret);
  const holds = async (prefix: string): Promise<boolean> => (await vault.list(prefix)).length > 0;
  if (!(await holds(headName(''))) && !(await holds('batches/'))) {
    throw new Error(
      'This bucket holds nothing for this code. Check the code, and that the other device shows Synced.',
    );
  }
  await connect(sync, invitation, name);
}

/** The changes take effect when sync next starts. */
export async function storeConfig({ host }: SyncSwitch, changes: Partial<SyncConfig>): Promise<void> {
  const { db } = host.store;
  await db.transaction('rw', db.device, async () => {
    const config = await readConfig(host.store);
    if (config) await db.device.put({ ...config, ...changes }, CONFIG_SLOT);
  });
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

async function connect(sync: SyncSwitch, { access, secret }: Invitation, name: string): Promise<void> {
  const { store } = sync.host;
  const { device } = store.db;
  const { folder } = await Vault.open(new Bucket(access), secret);
  const before = await readConfig(store);
  if (before && before.secret !== secret) {
    throw new Error('This device already syncs with other devices. Turn that off first, in Settings › Sync.');
  }
  if (!before) {
    await navigator.locks.request(leaderLock(store), async () => {
      await resetLedger(store.db, { sameVault: (await device.get(LEDGER_VAULT)) === folder });
      await device.delete(REPAIRS);
      await device.put(folder, LEDGER_VAULT);
    });
  }
  const config: SyncConfig = { remoteRuns: false, keepAllFiles: false, ...before, access, secret, name };
  await device.put(config, CONFIG_SLOT);
  await sync.restart();
}
