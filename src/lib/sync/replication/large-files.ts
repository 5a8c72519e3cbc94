import type { BlobRow } from '$lib/store/database';
import type { Store } from '$lib/store/store';
import { missingContents, saveDownloaded, storedContent } from '$lib/store/sync-ledger/contents';
import { ownerGenerations } from '$lib/store/sync-ledger/documents';
import type { EntryBlob } from '$lib/store/sync-ledger/entries';
import { ignoreDamage, type DamagedObject, type Vault } from '../vault/vault';

/** A content above this size is stored as an object of its own, and is downloaded when it is first needed. */
const LARGE_BYTES = 256_000;

/** Uploads, downloads and deletes large contents. Each owner has its own copy, so deletion needs no reference count. */
export class LargeFiles {
  readonly #store: Store;
  readonly #vault: Vault;
  readonly #device: string;
  readonly #fetching = new Map<string, Promise<BlobRow | undefined>>();

  constructor(store: Store, vault: Vault) {
    this.#store = store;
    this.#vault = vault;
    this.#device = store.deviceId;
  }

  /**
   * Prepares a content for an entry. A small one is returned whole. A large one is uploaded, and only its hash is
   * returned.
   */
  async pack(hash: string, owner: string, generation: number): Promise<EntryBlob> {
    const stored = await storedContent(this.#store, hash);
    if (stored && stored.data.length <= LARGE_BYTES) return stored;
    const folder = `${await this.#folder(hash)}${await this.#ownerTag(owner, generation)}/`;
    if (!stored && (await this.#vault.list(folder)).length > 0) return { hash };
    const row = stored ?? (await this.fetch(hash).catch(ignoreDamage));
    if (row) await this.#vault.write(folder + this.#device, row);
    return { hash };
  }

  /** Like `pack`, but without the upload, for a content that the bucket already has. */
  async packUploaded(hash: string): Promise<EntryBlob> {
    const stored = await storedContent(this.#store, hash);
    return stored && stored.data.length <= LARGE_BYTES ? stored : { hash };
  }

  /** Downloads a content and stores it on this device. Undefined if the bucket has no copy. */
  fetch(hash: string): Promise<BlobRow | undefined> {
    const job = this.#fetching.get(hash) ?? this.#download(hash).finally(() => this.#fetching.delete(hash));
    this.#fetching.set(hash, job);
    return job;
  }

  /** The hashes of the contents that have not been downloaded yet. */
  missing(): Promise<string[]> {
    return missingContents(this.#store);
  }

  /** Deletes the copies that belong to deleted generations. */
  async deleteObsolete(): Promise<void> {
    const deleted = await ownerGenerations(this.#store);
    const copies = deleted.size > 0 ? await this.#vault.list('files/') : [];
    if (copies.length === 0) return;
    const tags = [...deleted].flatMap(([owner, present]) =>
      Array.from({ length: present }, (_, generation) => this.#ownerTag(owner, generation)),
    );
    const obsolete = new Set(await Promise.all(tags));
    for (const { name } of copies) if (obsolete.has(name.split('/')[2] ?? '')) await this.#vault.delete(name);
  }

  /** Deletes an owner's copies of contents. */
  async delete(hashes: string[], owner: string, generation: number): Promise<void> {
    for (const hash of new Set(hashes)) {
      const folder = `${await this.#folder(hash)}${await this.#ownerTag(owner, generation)}/`;
      for (const { name } of await this.#vault.list(folder)) await this.#vault.delete(name);
    }
  }

  /**
   * Deletes this device's uploads for an owner, except the given contents. This also finds uploads that no batch refers
   * to, because their round was interrupted.
   */
  async deleteOwnExcept(hashes: Set<string>, owner: string, generation: number): Promise<void> {
    const ending = `${await this.#ownerTag(owner, generation)}/${this.#device}`;
    const own = (await this.#vault.list('files/')).filter(({ name }) => name.endsWith(`/${ending}`));
    if (own.length === 0) return;
    const kept = new Set(
      await Promise.all([...hashes].map(async (hash) => (await this.#folder(hash)) + ending)),
    );
    for (const { name } of own) if (!kept.has(name)) await this.#vault.delete(name);
  }

  async #download(hash: string): Promise<BlobRow | undefined> {
    let damage: DamagedObject | undefined;
    for (const { name } of await this.#vault.list(await this.#folder(hash))) {
      const copy = await this.#vault.read<BlobRow>(name).catch((error: unknown) => {
        ignoreDamage(error);
        damage = error as DamagedObject;
      });
      if (!copy) continue;
      await saveDownloaded(this.#store, hash, copy.value);
      return copy.value;
    }
    if (damage) throw damage;
    return undefined;
  }

  #folder(hash: string): Promise<string> {
    return contentFolder(this.#vault, hash);
  }

  #ownerTag(owner: string, generation: number): Promise<string> {
    return ownerTag(this.#vault, owner, generation);
  }
}

export async function contentFolder(vault: Vault, hash: string): Promise<string> {
  return `files/${await vault.tag(`content ${hash}`)}/`;
}

export function ownerTag(vault: Vault, owner: string, generation: number): Promise<string> {
  return vault.tag(`owner ${generation} ${owner}`);
}
