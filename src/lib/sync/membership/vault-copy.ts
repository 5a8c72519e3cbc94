/** Copies a vault under a new secret. Batches keep their names, so every device's ledger stays true. */
import type { BlobRow, Database } from '$lib/store/database';
import { generationOf } from '$lib/store/sync-ledger/documents';
import { ownerOf } from '../replication/batch';
import { contentFolder, ownerTag } from '../replication/large-files';
import { headName, type SeenHead } from '../vault/heads';
import { ignoreDamage, type Vault } from '../vault/vault';
import type { Removal } from './config';
import { writePublicKey } from './public-keys';

const ORIGIN = 'origin/0';

/** In objects. */
export interface CopyProgress {
  done: number;
  total: number;
}

/** The folder that a vault had before any change of key. */
export async function originOf(vault: Vault): Promise<string> {
  const object = await vault.read<{ folder: string }>(ORIGIN).catch(ignoreDamage);
  return object?.value.folder ?? vault.folder;
}

/**
 * Makes the copy hold the batches that this device has read, and their large files, one object at a time. It goes on
 * where an earlier call was cut, and says whether the copy lacked any batch. What is left out counts as lost in the
 * new vault, and is sent again by the devices that have it.
 */
export async function copyData(
  db: Database,
  from: Vault,
  to: Vault,
  onProgress: (progress: CopyProgress) => void,
): Promise<boolean> {
  const copied = new Set((await to.list('')).map(({ name }) => name));
  if (!copied.has(ORIGIN)) await to.write(ORIGIN, { folder: await originOf(from) });
  const batches = await db.syncedBatches.toCollection().primaryKeys();
  const files = await filesToCopy(db, from, to);
  const total = files.length + batches.length;
  const current = new Set(batches);
  // Files come first, so that no copied batch names one that is missing.
  for (const [done, { name, ending, copy }] of files.entries()) {
    if (copy && copied.has(copy)) {
      current.add(copy);
      continue;
    }
    onProgress({ done, total });
    const file = await from.read<BlobRow>(name).catch(ignoreDamage);
    if (!file) continue;
    const written = (await contentFolder(to, file.value.hash)) + ending;
    await to.write(written, file.value);
    current.add(written);
  }
  const wanted = batches.filter((name) => !copied.has(name));
  for (const [at, name] of wanted.entries()) {
    onProgress({ done: total - wanted.length + at, total });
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

interface FileToCopy {
  name: string;
  /** What follows the content's folder in the copy's name. */
  ending: string;
  /** The copy's whole name, where this device knows the content's hash without a download. */
  copy?: string;
}

/** The large files of the documents that this device has read. */
async function filesToCopy(db: Database, from: Vault, to: Vault): Promise<FileToCopy[]> {
  const listed = await from.list('files/');
  if (listed.length === 0) return [];
  const refs = await db.blobRefs.toCollection().primaryKeys();
  const owners = new Map<string, string>();
  for (const [owner, generation] of await ownersIn(db, new Set(refs.map(([doc]) => ownerOf(doc)))))
    owners.set(await ownerTag(from, owner, generation), await ownerTag(to, owner, generation));
  const hashes = new Map<string, string>();
  for (const [, hash] of refs) hashes.set(await contentFolder(from, hash), hash);
  const files: FileToCopy[] = [];
  for (const { name } of listed) {
    const [, content, tag = '', device] = name.split('/');
    const [owner, hash] = [owners.get(tag), hashes.get(`files/${content}/`)];
    const ending = `${owner}/${device}`;
    if (owner) files.push({ name, ending, copy: hash && (await contentFolder(to, hash)) + ending });
  }
  return files;
}

/** Every generation of every owner that the batches can hold, and of some whose batches the bucket may have lost. */
async function ownersIn(db: Database, held: Set<string>): Promise<[string, number][]> {
  const lowest = new Map<string, number>();
  for (const owner of held) lowest.set(owner, await generationOf(db, owner));
  for (const [owner, generation] of (await db.syncedBatches.toArray()).flatMap(({ owners }) => owners))
    lowest.set(owner, Math.min(generation, lowest.get(owner) ?? Infinity));
  const owners: [string, number][] = [];
  for (const [owner, first] of lowest) {
    const last = Math.max(first, await generationOf(db, owner));
    for (let generation = first; generation <= last; generation++) owners.push([owner, generation]);
  }
  return owners;
}
