/** Copies a vault under a new secret. Batches keep their names, so every device's ledger stays true. */
import type { BlobRow, Database } from '$lib/store/database';
import type { Removal } from './config';
import { contentFolder, ownerTag } from './files';
import { headName, type SeenHead } from './heads';
import { generationOf } from './ledger';
import { writePublicKey } from './public-keys';
import { ignoreDamage, type Vault } from './vault';

const ORIGIN = 'origin/0';

/** The folder that a vault had before any change of key. */
export async function originOf(vault: Vault): Promise<string> {
  const object = await vault.read<{ folder: string }>(ORIGIN).catch(ignoreDamage);
  return object?.value.folder ?? vault.folder;
}

/**
 * Makes the copy hold the batches that this device has read, and their large files. Says whether it lacked any.
 * What is left out counts as lost in the new vault, and is sent again by the devices that have it.
 */
export async function copyData(db: Database, from: Vault, to: Vault): Promise<boolean> {
  const copied = new Set((await to.list('')).map(({ name }) => name));
  if (!copied.has(ORIGIN)) await to.write(ORIGIN, { folder: await originOf(from) });
  const batches = await db.syncedBatches.toCollection().primaryKeys();
  // Files come first, so that no copied batch names one that is missing.
  const current = new Set([...(await copyFiles(db, from, to, copied)), ...batches]);
  const wanted = batches.filter((name) => !copied.has(name));
  for (const name of wanted) {
    const batch = await from.read<object>(name).catch(ignoreDamage);
    if (batch) await to.write(name, batch.value);
  }
  // What has been deleted or pruned since an earlier pass must not live on in the copy.
  for (const name of copied) if (/^(batches|files)\//.test(name) && !current.has(name)) await to.delete(name);
  return wanted.length > 0;
}

/** Keeps the devices that stay on the list, with their public keys, until they come and write their own. */
export async function copyDevices(
  to: Vault,
  heads: ReadonlyMap<string, SeenHead<unknown>>,
  staying: Removal['staying'],
): Promise<void> {
  for (const [device, publicKey] of Object.entries(staying)) {
    const { head, modified } = heads.get(device) ?? {};
    if (publicKey) await writePublicKey(to, device, publicKey);
    if (head) await to.write(headName(device), { ...head, seen: head.seen ?? modified });
  }
}

/** Gives the files' names in the copy. */
async function copyFiles(db: Database, from: Vault, to: Vault, copied: Set<string>): Promise<string[]> {
  const files = await from.list('files/');
  if (files.length === 0) return [];
  const owners = await newTags(await ownersIn(db), ([owner, generation]) =>
    [from, to].map((vault) => ownerTag(vault, owner, generation)),
  );
  // Where this device knows a content's hash, it can tell without a download whether it has been copied.
  const known = copied.size > 1 ? ((await db.blobRefs.orderBy('hash').uniqueKeys()) as string[]) : [];
  const folders = await newTags(known, (hash) => [from, to].map((vault) => contentFolder(vault, hash)));
  const names: string[] = [];
  for (const { name } of files) {
    const [, content, tag = '', device] = name.split('/');
    const owner = owners.get(tag);
    if (!owner) continue;
    let copy = `${folders.get(`files/${content}/`)}${owner}/${device}`;
    if (!copied.has(copy)) {
      const file = await from.read<BlobRow>(name).catch(ignoreDamage);
      if (!file) continue;
      copy = `${await contentFolder(to, file.value.hash)}${owner}/${device}`;
      await to.write(copy, file.value);
    }
    names.push(copy);
  }
  return names;
}

/** Every generation of every owner that the batches can hold. */
async function ownersIn(db: Database): Promise<[string, number][]> {
  const lowest = new Map<string, number>();
  for (const [owner, generation] of (await db.syncedBatches.toArray()).flatMap(({ owners }) => owners))
    lowest.set(owner, Math.min(generation, lowest.get(owner) ?? Infinity));
  const owners: [string, number][] = [];
  for (const [owner, first] of lowest) {
    const last = Math.max(first, await generationOf(db, owner));
    for (let generation = first; generation <= last; generation++) owners.push([owner, generation]);
  }
  return owners;
}

/** From each old tag to the new one. */
async function newTags<T>(items: T[], both: (item: T) => Promise<string>[]): Promise<Map<string, string>> {
  return new Map((await Promise.all(items.map((item) => Promise.all(both(item))))) as [string, string][]);
}
