/** Copies a vault to the folder of a new secret. Batches keep their names, so every device's ledger stays valid. */
import type { BlobRow } from '$lib/store/database';
import type { Store } from '$lib/store/store';
import { allBatches, allBatchNames } from '$lib/store/sync-ledger/batches';
import { contentRefs } from '$lib/store/sync-ledger/contents';
import { generationOf } from '$lib/store/sync-ledger/documents';
import { ownerOf } from '$lib/store/sync-ledger/entries';
import { contentFolder, ownerTag } from '../replication/large-files';
import { headName, type SeenHead } from '../vault/heads';
import { ignoreDamage, type Vault } from '../vault/vault';
import type { Removal } from './config';
import { writePublicKey } from './public-keys';

const ORIGIN = 'origin/0';

/** Counted in objects. */
export interface CopyProgress {
  done: number;
  total: number;
}

/** The folder that a vault had before its first key change. It identifies the vault across key changes. */
export async function originOf(vault: Vault): Promise<string> {
  const object = await vault.read<{ folder: string }>(ORIGIN).catch(ignoreDamage);
  return object?.value.folder ?? vault.folder;
}

/**
 * Copies the batches that this device has read, and their large files, one object at a time. It resumes an interrupted
 * copy, and returns whether any batch was still missing. Whatever it leaves out counts as lost in the new vault, so the
 * devices that have it send it again.
 */
export async function copyData(
  store: Store,
  from: Vault,
  to: Vault,
  onProgress: (progress: CopyProgress) => void,
): Promise<boolean> {
  const copied = new Set((await to.list('')).map(({ name }) => name));
  if (!copied.has(ORIGIN)) await to.write(ORIGIN, { folder: await originOf(from) });
  const batches = await allBatchNames(store);
  const files = await filesToCopy(store, from, to);
  const total = files.length + batches.length;
  const current = new Set(batches);
  // Files come first, so that no copied batch refers to a missing one.
  for (const [done, { name, suffix, copy }] of files.entries()) {
    if (copy && copied.has(copy)) {
      current.add(copy);
      continue;
    }
    onProgress({ done, total });
    const file = await from.read<BlobRow>(name).catch(ignoreDamage);
    if (!file) continue;
    const written = (await contentFolder(to, file.value.hash)) + suffix;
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

/** Copies the heads and public keys of the remaining devices, so that they stay listed until they write their own. */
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
  /** The part of the copy's name after the content's folder. */
  suffix: string;
  /** The copy's full name, if this device knows the content's hash without a download. */
  copy?: string;
}

/** The large files of the documents that this device has read. */
async function filesToCopy(store: Store, from: Vault, to: Vault): Promise<FileToCopy[]> {
  const listed = await from.list('files/');
  if (listed.length === 0) return [];
  const refs = await contentRefs(store);
  const owners = new Map<string, string>();
  for (const [owner, generation] of await ownerGenerationsToCopy(
    store,
    new Set(refs.map(([doc]) => ownerOf(doc))),
  ))
    owners.set(await ownerTag(from, owner, generation), await ownerTag(to, owner, generation));
  const hashes = new Map<string, string>();
  for (const [, hash] of refs) hashes.set(await contentFolder(from, hash), hash);
  const files: FileToCopy[] = [];
  for (const { name } of listed) {
    const [, content, tag = '', device] = name.split('/');
    const [owner, hash] = [owners.get(tag), hashes.get(`files/${content}/`)];
    const suffix = `${owner}/${device}`;
    if (owner) files.push({ name, suffix, copy: hash && (await contentFolder(to, hash)) + suffix });
  }
  return files;
}

/**
 * Each owner and generation that can have large files: those in the batches, and those of the `held` owners, whose
 * batches the bucket may have lost.
 */
async function ownerGenerationsToCopy(store: Store, held: Set<string>): Promise<[string, number][]> {
  const lowest = new Map<string, number>();
  for (const owner of held) lowest.set(owner, await generationOf(store, owner));
  for (const [owner, generation] of (await allBatches(store)).flatMap(({ owners }) => owners))
    lowest.set(owner, Math.min(generation, lowest.get(owner) ?? Infinity));
  const owners: [string, number][] = [];
  for (const [owner, first] of lowest) {
    const last = Math.max(first, await generationOf(store, owner));
    for (let generation = first; generation <= last; generation++) owners.push([owner, generation]);
  }
  return owners;
}
