/** Each device publishes its public key in the vault. The others trust it on first use. */
import type { Store } from '$lib/store/store';
import { ignoreDamage, type Vault } from '../vault/vault';
import { readConfig } from './config';
import { isPublicKey } from './device-keys';
import { updateConfig } from './update-config';

export async function writePublicKey(vault: Vault, device: string, publicKey: string): Promise<void> {
  await vault.write(`keys/${device}`, { publicKey });
}

export async function readPublicKey(vault: Vault, device: string): Promise<string | undefined> {
  const object = await vault.read<{ publicKey: string }>(`keys/${device}`).catch(ignoreDamage);
  return object && (await isPublicKey(object.value.publicKey)) ? object.value.publicKey : undefined;
}

/**
 * Remembers the first key seen for a device. A device never changes its key, so a second key means that one of the two
 * is forged, and the device is marked as disputed.
 */
export function pinPublicKey(store: Store, secret: string, device: string, publicKey: string): Promise<void> {
  return updateConfig(store, ({ publicKeys = {}, disputed = [], ...config }) => {
    if (config.secret !== secret || publicKeys[device] === publicKey) return false;
    return device in publicKeys
      ? { disputed: [...new Set([...disputed, device])] }
      : { publicKeys: { ...publicKeys, [device]: publicKey } };
  });
}

/** For each device, the key for which a new secret may be encrypted, or null if none is trusted. */
export async function trustedKeys(store: Store, devices: string[]): Promise<Record<string, string | null>> {
  const { publicKeys = {}, disputed = [] } = (await readConfig(store)) ?? {};
  return Object.fromEntries(
    devices.map((id) => [id, disputed.includes(id) ? null : (publicKeys[id] ?? null)]),
  );
}
