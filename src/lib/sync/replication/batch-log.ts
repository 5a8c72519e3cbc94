import { newId } from '$lib/base/ids';
import type { SyncedBatch } from '$lib/store/database';
import { Appender } from '$lib/store/merge/appender';
import type { Store } from '$lib/store/store';
import { describeBatch, forget } from '$lib/store/sync-ledger/documents';
import { applyPrunings } from '$lib/workspace/rebase/apply-prunings';
import { DamagedObject, type Vault } from '../vault/vault';
import { batchName, coversOf, ownerOf, type Batch } from './batch';
import { inGroups, snapshotOf } from './compact';
import { receive } from './receive';

/** So many small objects are requested ahead of the one being stored. */
const READ_AHEAD = 4;

type Fetched = { value: Batch; size: number } | 'damaged' | 'gone';

/** The vault's batches, with the ledger of those that this device has read or written. */
export class Batches {
  /** Names are never used twice: a session is new with each instance, and a failed upload uses up its number. */
  readonly session = newId();
  written = 0;
  readonly damaged = new Set<string>();
  /** The ledger may differ from the bucket, so the whole list must be read. */
  needsAudit = true;
  /** Something deleted has been seen in the bucket since this was last cleared. */
  sawDead = false;
  readonly appender: Appender;
  readonly #store: Store;
  readonly #vault: Vault;

  constructor(store: Store, vault: Vault) {
    this.#store = store;
    this.#vault = vault;
    this.appender = new Appender(store, applyPrunings);
  }

  async write(batch: Batch): Promise<void> {
    const { db, deviceId } = this.#store;
    const name = batchName(deviceId, this.session, ++this.written);
    const size = await this.#vault.write(name, batch).catch((error: unknown) => {
      // It may have arrived all the same.
      this.needsAudit = true;
      throw error;
    });
    await db.write(async () => {
      await db.syncedBatches.put(describeBatch(name, size, batch));
      await db.syncedBatches.where('name').anyOf(batch.covers).modify({ fate: 'delete' });
    });
  }

  /** Takes in those of the named batches that are new here. */
  async read(names: string[]): Promise<void> {
    const known = await this.#store.db.syncedBatches.bulkGet(names);
    const wanted = names.filter((_, at) => !known[at]);
    for (let at = 0; at < wanted.length; at += READ_AHEAD) {
      const fetched = await Promise.all(
        wanted.slice(at, at + READ_AHEAD).map(async (name) => [name, await this.#fetch(name)] as const),
      );
      for (const [name, batch] of fetched) {
        if (typeof batch === 'string') continue;
        if (await receive(this.appender, name, batch.size, batch.value)) this.sawDead = true;
      }
    }
  }

  /** Reads every new batch, finishes deletions that were cut short, and has what the bucket lost sent again. */
  async audit(): Promise<void> {
    const { db } = this.#store;
    const listed = (await this.#vault.list('batches/'))
      .sort((a, b) => a.modified - b.modified || a.name.localeCompare(b.name, 'en', { numeric: true }))
      .map(({ name }) => name);
    const present = new Set(listed);
    this.needsAudit = false;
    try {
      for (const name of this.damaged) if (!present.has(name)) this.damaged.delete(name);
      await this.read(listed);
      const records = await db.syncedBatches.toArray();
      const covered = new Set(records.flatMap(({ name, covers }) => (present.has(name) ? covers : [])));
      for (const name of listed) if (covered.has(name)) await this.#delete(name);
      // A batch that went meanwhile is in a snapshot that this list did not show.
      if (this.needsAudit) return;
      const gone = records.filter(({ name }) => !present.has(name));
      const lost = new Set(
        gone.flatMap(({ name, owners }) => (covered.has(name) ? [] : owners.map(([owner]) => owner))),
      );
      await db.write(async () => {
        if (lost.size > 0) await forget(db, (doc) => lost.has(ownerOf(doc)));
        await db.syncedBatches.bulkDelete(gone.map(({ name }) => name));
      });
    } catch (error) {
      this.needsAudit = true;
      throw error;
    }
  }

  /** Writes snapshots in place of some batches. `edit` gives those of a group that are to be replaced, as they should be. */
  async rewrite(
    records: SyncedBatch[],
    edit?: (group: Map<string, Batch>) => Promise<Map<string, Batch>>,
  ): Promise<void> {
    for (const names of inGroups(records.filter(({ fate }) => !fate))) {
      const batches = new Map<string, Batch>();
      for (const name of names) {
        const batch = await this.#fetch(name);
        // Another device is doing the same.
        if (batch === 'gone') return;
        if (batch !== 'damaged') batches.set(name, batch.value);
      }
      const replaced = (await edit?.(batches)) ?? batches;
      if (replaced.size > 0) await this.write(await snapshotOf(this.#store.db, replaced));
      await this.deleteReplaced();
    }
  }

  /**
   * Has everything sent again, after which `deleteReplaced` removes all that was there. What this device could
   * not take in goes without being covered, so a device that has it finds it lost and sends it.
   */
  async replaceAll(): Promise<void> {
    const { syncedBatches, syncedDocs } = this.#store.db;
    await this.#store.db.write(async () => {
      await forget(this.#store.db, () => true);
      const waiting = new Set((await syncedDocs.where({ waiting: 1 }).primaryKeys()).map(ownerOf));
      await syncedDocs.where({ waiting: 1 }).modify({ held: undefined, waiting: undefined });
      await syncedBatches.toCollection().modify((batch) => {
        // This device could not send again what a later release has added.
        if (batch.unread && !this.damaged.has(batch.name)) return;
        batch.fate ??= batch.owners.some(([owner]) => waiting.has(owner)) ? 'delete' : 'cover';
      });
      for (const name of this.damaged) {
        if (!(await syncedBatches.get(name)))
          await syncedBatches.put({ name, size: 0, owners: [], covers: [], fate: 'delete' });
      }
    });
  }

  /** Spares the batches that hold documents which this device could not send again. */
  async spare(docs: string[]): Promise<void> {
    const needed = new Set(docs.map(ownerOf));
    await this.#store.db.syncedBatches
      .where('fate')
      .anyOf('cover', 'delete')
      .and(({ owners }) => owners.some(([owner]) => needed.has(owner)))
      .modify({ fate: undefined });
  }

  /** Call it only when everything has been sent. */
  async deleteReplaced(): Promise<void> {
    const { syncedBatches } = this.#store.db;
    const resent = await syncedBatches.where({ fate: 'cover' }).toArray();
    if (resent.length > 0) await this.write({ entries: [], covers: coversOf(resent) });
    for (const name of await syncedBatches.where({ fate: 'delete' }).primaryKeys()) await this.#delete(name);
  }

  async #delete(name: string): Promise<void> {
    await this.#vault.delete(name);
    await this.#store.db.syncedBatches.delete(name);
    this.damaged.delete(name);
  }

  async #fetch(name: string): Promise<Fetched> {
    try {
      const batch = await this.#vault.read<Batch>(name);
      this.damaged.delete(name);
      if (!batch) this.needsAudit = true;
      return batch ?? 'gone';
    } catch (error) {
      if (!(error instanceof DamagedObject)) throw error;
      this.damaged.add(name);
      return 'damaged';
    }
  }
}
