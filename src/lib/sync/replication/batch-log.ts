import { newId } from '$lib/base/ids';
import type { SyncedBatch } from '$lib/store/database';
import { Appender } from '$lib/store/merge/appender';
import type { Store } from '$lib/store/store';
import {
  allBatches,
  batchesToCover,
  batchesToDelete,
  isReplaced,
  recordDeleted,
  recordMissing,
  recordWritten,
  unknownBatches,
} from '$lib/store/sync-ledger/batches';
import { applyPrunings } from '$lib/workspace/rebase/apply-prunings';
import { DamagedObject, type Vault } from '../vault/vault';
import { batchName, coversOf, describeBatch, type Batch } from './batch';
import { snapshotGroups, snapshotOf } from './compact';
import { applyBatch } from './receive';

/** How many batches are downloaded at once. */
const READ_AHEAD = 4;

type Fetched = { value: Batch; size: number } | 'damaged' | 'gone';

/** Reads, writes and replaces the batches in a vault, and keeps the ledger's records of them up to date. */
export class BatchLog {
  /** A batch's name is never used twice: each instance has a new session, and a failed upload uses up its number. */
  readonly session = newId();
  written = 0;
  readonly damaged = new Set<string>();
  /** The ledger may differ from the bucket, so `reconcile` must run. */
  needsReconcile = true;
  /** A batch that was read held a deletion, or entries of a deleted generation. The caller clears this flag. */
  sawObsolete = false;
  readonly appender: Appender;
  readonly #store: Store;
  readonly #vault: Vault;

  constructor(store: Store, vault: Vault) {
    this.#store = store;
    this.#vault = vault;
    this.appender = new Appender(store, applyPrunings);
  }

  async write(batch: Batch): Promise<void> {
    const name = batchName(this.#store.deviceId, this.session, ++this.written);
    const size = await this.#vault.write(name, batch).catch((error: unknown) => {
      // The upload may have succeeded even though the request failed.
      this.needsReconcile = true;
      throw error;
    });
    await recordWritten(this.#store, describeBatch(name, size, batch));
  }

  /** Downloads and applies those of the named batches that this device has not read. */
  async read(names: string[]): Promise<void> {
    const wanted = await unknownBatches(this.#store, names);
    for (let at = 0; at < wanted.length; at += READ_AHEAD) {
      const fetched = await Promise.all(
        wanted.slice(at, at + READ_AHEAD).map(async (name) => [name, await this.#fetch(name)] as const),
      );
      for (const [name, batch] of fetched) {
        if (typeof batch === 'string') continue;
        if (await applyBatch(this.appender, name, batch.size, batch.value)) this.sawObsolete = true;
      }
    }
  }

  /**
   * Compares the ledger with a full listing. It applies new batches, deletes covered ones, and marks the documents of
   * lost ones to be sent again.
   */
  async reconcile(): Promise<void> {
    const listed = (await this.#vault.list('batches/'))
      .sort((a, b) => a.modified - b.modified || a.name.localeCompare(b.name, 'en', { numeric: true }))
      .map(({ name }) => name);
    const present = new Set(listed);
    this.needsReconcile = false;
    try {
      for (const name of this.damaged) if (!present.has(name)) this.damaged.delete(name);
      await this.read(listed);
      const records = await allBatches(this.#store);
      const covered = new Set(records.flatMap(({ name, covers }) => (present.has(name) ? covers : [])));
      for (const name of listed) if (covered.has(name)) await this.#delete(name);
      // A batch disappeared meanwhile, so its entries are in a snapshot that this listing did not show.
      if (this.needsReconcile) return;
      const gone = records.filter(({ name }) => !present.has(name));
      const lost = new Set(
        gone.flatMap(({ name, owners }) => (covered.has(name) ? [] : owners.map(([owner]) => owner))),
      );
      await recordMissing(
        this.#store,
        gone.map(({ name }) => name),
        lost,
      );
    } catch (error) {
      this.needsReconcile = true;
      throw error;
    }
  }

  /**
   * Replaces batches with snapshots. `edit` returns the batches of a group that need replacing, with their new
   * contents. Without it, all are replaced.
   */
  async rewrite(
    records: SyncedBatch[],
    edit?: (group: Map<string, Batch>) => Promise<Map<string, Batch>>,
  ): Promise<void> {
    for (const names of snapshotGroups(records.filter((record) => !isReplaced(record)))) {
      const batches = new Map<string, Batch>();
      for (const name of names) {
        const batch = await this.#fetch(name);
        // Another device is replacing the same batches.
        if (batch === 'gone') return;
        if (batch !== 'damaged') batches.set(name, batch.value);
      }
      const replaced = (await edit?.(batches)) ?? batches;
      if (replaced.size > 0) await this.write(await snapshotOf(this.#store, replaced));
      await this.deleteReplaced();
    }
  }

  /** Deletes the batches that are marked as replaced. Call it only after everything has been sent. */
  async deleteReplaced(): Promise<void> {
    const resent = await batchesToCover(this.#store);
    if (resent.length > 0) await this.write({ entries: [], covers: coversOf(resent) });
    for (const name of await batchesToDelete(this.#store)) await this.#delete(name);
  }

  async #delete(name: string): Promise<void> {
    await this.#vault.delete(name);
    await recordDeleted(this.#store, name);
    this.damaged.delete(name);
  }

  async #fetch(name: string): Promise<Fetched> {
    try {
      const batch = await this.#vault.read<Batch>(name);
      this.damaged.delete(name);
      if (!batch) this.needsReconcile = true;
      return batch ?? 'gone';
    } catch (error) {
      if (!(error instanceof DamagedObject)) throw error;
      this.damaged.add(name);
      return 'damaged';
    }
  }
}
