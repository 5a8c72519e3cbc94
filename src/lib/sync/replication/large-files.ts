import type { BlobRow, Database } from '$lib/store/database';
import { generations } from '$lib/store/sync-ledger/documents';
import { ignoreDamage, type DamagedObject, type Vault } from '../vault/vault';
import type { Entry } from './batch';

/** A content of more bytes than this has an object of its own, and is fetched when first needed. */
const LARGE_BYTES = 256_000;

/** Large contents. Each owner has its own copy, so deleting one needs no count of who else uses it. */
export class Files {
  readonly #db: Database;
  readonly #vault: Vault;
  readonly #device: string;
  readonly #fetching = new Map<string, Promise<BlobRow | undefined>>();

  constructor(db: Database, vault: Vault, device: string) {
    this.#db = db;
    this.#vault = vault;
    this.#device = device;
  }

  /** What a batch carries of a content: all of a small one, and the hash of a large one, which is uploaded. */
  async pack(hash: string, owner: string, generation: number): Promise<Entry['blobs'][number]> {
    const stored = await this.#db.blobs.get(hash);
    if (stored && stored.data.length <= LARGE_BYTES) return stored;
    const folder = `${await this.#folder(hash)}${await this.#ownerTag(owner, generation)}/`;
    if (!stored && (await this.#vault.list(folder)).length > 0) return { hash };
    const row = stored ?? (await this.fetch(hash).catch(ignoreDamage));
    if (row) await this.#vault.write(folder + this.#device, row);
    return { hash };
  }

  /** As `pack`, for a content that the bucket has already. */
  async repack(hash: string): Promise<Entry['blobs'][number]> {
    const stored = await this.#db.blobs.get(hash);
    return stored && stored.data.length <= LARGE_BYTES ? stored : { hash };
  }

  /** Downloads a content and keeps it. Undefined when the bucket has no copy. */
  fetch(hash: string): Promise<BlobRow | undefined> {
    const job = this.#fetching.get(hash) ?? this.#download(hash).finally(() => this.#fetching.delete(hash));
    this.#fetching.set(hash, job);
    return job;
  }

  /** The contents that documents name and this device lacks. */
  missing(): Promise<string[]> {
    const { blobs, blobRefs } = this.#db;
    return this.#db.transaction('r', blobs, blobRefs, async () => {
      const stored = new Set(await blobs.toCollection().primaryKeys());
      const named = new Set((await blobRefs.toCollection().primaryKeys()).map(([, hash]) => hash));
      return [...named].filter((hash) => !stored.has(hash));
    });
  }

  /** Deletes the copies of deleted owners. */
  async sweep(): Promise<void> {
    const deleted = await generations(this.#db);
    const copies = deleted.size > 0 ? await this.#vault.list('files/') : [];
    if (copies.length === 0) return;
    const tags = [...deleted].flatMap(([owner, present]) =>
      Array.from({ length: present }, (_, generation) => this.#ownerTag(owner, generation)),
    );
    const dead = new Set(await Promise.all(tags));
    for (const { name } of copies) if (dead.has(name.split('/')[2] ?? '')) await this.#vault.delete(name);
  }

  /** Deletes an owner's copies of contents. */
  async delete(hashes: string[], owner: string, generation: number): Promise<void> {
    for (const hash of new Set(hashes)) {
      const folder = `${await this.#folder(hash)}${await this.#ownerTag(owner, generation)}/`;
      for (const { name } of await this.#vault.list(folder)) await this.#vault.delete(name);
    }
  }

  /** Deletes what this device uploaded for an owner, but for some contents. No batch names an upload whose round was cut. */
  async deleteOwnBut(hashes: Set<string>, owner: string, generation: number): Promise<void> {
    const ending = `${await this.#ownerTag(owner, generation)}/${this.#device}`;
    const own = (await this.#vault.list('files/')).filter(({ name }) => name.endsWith(`/${ending}`));
    if (own.length === 0) return;
    const kept = new Set(
      await Promise.all([...hashes].map(async (hash) => (await this.#folder(hash)) + ending)),
    );
    for (const { name } of own) if (!kept.has(name)) await this.#vault.delete(name);
  }

  async #download(hash: string): Promise<BlobRow | undefined> {
    const db = this.#db;
    let damage: DamagedObject | undefined;
    for (const { name } of await this.#vault.list(await this.#folder(hash))) {
      const copy = await this.#vault.read<BlobRow>(name).catch((error: unknown) => {
        ignoreDamage(error);
        damage = error as DamagedObject;
      });
      if (!copy) continue;
      await db.write(async () => (await db.blobRefs.where({ hash }).count()) > 0 && db.blobs.put(copy.value));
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
