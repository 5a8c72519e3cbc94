import { requireAcceptance } from '$lib/store/device/accepted-automations';
import type { DeviceSlot } from '$lib/store/device-slot';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import { sweep } from '$lib/store/sweep/sweep';
import { markAllReplaced, obsoleteBatches, retainBatchesOf } from '$lib/store/sync-ledger/batches';
import { countWaiting } from '$lib/store/sync-ledger/documents';
import { recordSent, unsentDocuments } from '$lib/store/sync-ledger/outgoing';
import { headName, readHeads, type Head, type SeenHead } from '../vault/heads';
import type { Vault } from '../vault/vault';
import { batchName } from './batch';
import { BatchLog } from './batch-log';
import { batchesToCompact, MAX_SMALL_BATCHES } from './compact';
import { resolveJoin, type JoinState, type Resolutions } from './joining';
import { LargeFiles } from './large-files';
import { purge } from './purge';
import { outgoingBatches } from './send';

/** The deleting device frees space at once. In case it was closed first, the others do so after this long. */
const CLEANUP_GRACE_MS = 5 * 60_000;
/** Above this many new batches, a listing is cheaper than a request for each, as snapshots have replaced most. */
const MAX_BATCHES_BY_NAME = 32;

/** How many repairs this device has carried out, or skipped because they came before it joined. */
export function repairsSlot(store: Store): DeviceSlot<number> {
  return store.slot('sync/repairs');
}

export interface ReplicaOptions {
  now?: () => number;
  maxSmallBatches?: number;
}

/**
 * Replicates this device's documents through a vault. A round is `pull`, `push` and `publishHead`. It may fail or be
 * interrupted at any point, because the ledger changes only after the bucket has answered.
 */
export class Replica<Presence> {
  heads: ReadonlyMap<string, SeenHead<Presence>> = new Map();
  /** How many documents hold back an update because one that it depends on is missing. */
  waiting = 0;
  /** Documents that are damaged on this device, and cannot be sent. */
  readonly unreadable = new Set<string>();
  /** The conflicts left from joining the vault. Undefined until the whole bucket has been read. */
  joining: JoinState | undefined;
  readonly files: LargeFiles;
  readonly #store: Store;
  readonly #vault: Vault;
  readonly #batches: BatchLog;
  readonly #repairs: DeviceSlot<number>;
  readonly #now: () => number;
  readonly #maxSmallBatches: number;
  /** The bucket has everything in the local log up to this sequence number. */
  #sentSeq = 0;
  #deleteObsoleteAt = 0;
  #published: { head: Head<Presence>; content: string } | undefined;
  #headTime = 0;

  constructor(store: Store, vault: Vault, options: ReplicaOptions = {}) {
    this.#store = store;
    this.#vault = vault;
    this.#batches = new BatchLog(store, vault);
    this.#repairs = repairsSlot(store);
    this.#now = options.now ?? Date.now;
    this.#maxSmallBatches = options.maxSmallBatches ?? MAX_SMALL_BATCHES;
    this.files = new LargeFiles(store, vault);
  }

  get session(): string {
    return this.#batches.session;
  }

  /** The names of the objects that could not be decrypted. */
  get damaged(): string[] {
    const heads = [...this.heads.values()].filter(({ head }) => !head);
    return [...this.#batches.damaged, ...heads.map(({ name }) => name)];
  }

  /** Applies what other devices have written, and returns whether they had. Pass the heads if they were just read. */
  async pull(fresh?: ReadonlyMap<string, SeenHead<Presence>>): Promise<boolean> {
    const { deviceId } = this.#store;
    const batches = this.#batches;
    await requireAcceptance(this.#store);
    const heads = fresh ?? (await readHeads(this.#vault, this.heads));
    this.#checkOwnHead(heads.get(deviceId)?.head);
    let changed = false;
    for (const device of new Set([...heads.keys(), ...this.heads.keys()])) {
      const [before, after] = [this.heads.get(device), heads.get(device)];
      if (device === deviceId || before?.version === after?.version) continue;
      const names = newBatches(device, before?.head, after?.head);
      if (names) await batches.read(names);
      else batches.needsReconcile = true;
      changed ||= names?.length !== 0;
    }
    // A missing update may be in a batch that no head names, because its writer was closed before it wrote its head.
    if (batches.needsReconcile || (changed && (await countWaiting(this.#store)) > this.waiting)) {
      changed = true;
      await batches.reconcile().finally(() => (this.#sentSeq = 0));
    }
    if (!batches.needsReconcile && (!this.joining || (changed && this.joining.held.length > 0)))
      await this.resolveConflicts({});
    if (changed) await sweep(this.#store);
    this.heads = heads;
    await this.#followRepairs();
    this.waiting = await countWaiting(this.#store);
    return changed;
  }

  async resolveConflicts(resolutions: Resolutions): Promise<void> {
    this.#sentSeq = 0;
    this.joining = await resolveJoin(this.#batches.appender, resolutions);
  }

  async hasUnsent(): Promise<boolean> {
    return (await unsentDocuments(this.#store, this.#sentSeq)).ids.length > 0;
  }

  /** Uploads what the bucket lacks, and returns whether there was anything. */
  async push(): Promise<boolean> {
    const store = this.#store;
    const before = this.#batches.written;
    // Sweeping first keeps pruned data from being sent.
    await sweep(store);
    const { ids, end } = await unsentDocuments(store, this.#sentSeq);
    for (const id of ids) this.unreadable.delete(id);
    for await (const batch of outgoingBatches(store, this.files, ids)) {
      for (const id of batch.unreadable) this.unreadable.add(id);
      if (batch.entries.length > 0) await this.#batches.write({ entries: batch.entries, covers: [] });
      if (batch.hasDeletion) this.#deleteObsoleteAt = 0;
      if (batch.records.length + batch.entries.length > 0)
        await recordSent(store, batch.entries, batch.records);
    }
    this.#sentSeq = end;
    const sent = this.#batches.written > before;
    await this.#cleanUp(sent);
    return sent;
  }

  /** Rewrites this device's head if its content has changed, or if it is older than `maxAgeMs`. */
  async publishHead(presence: Presence, maxAgeMs = Infinity): Promise<void> {
    const { session, written: batches } = this.#batches;
    const state = { session, batches, repairs: (await this.#repairs.get()) ?? 0, presence };
    const content = JSON.stringify(state);
    const last = this.#published;
    if (last?.content === content && this.#now() - last.head.time < maxAgeMs) return;
    const head = { ...state, time: (this.#headTime = Math.max(this.#now(), this.#headTime + 1)) };
    this.#published = undefined;
    await this.#vault.write(headName(this.#store.deviceId), head);
    this.#published = { head, content };
  }

  /** Starts a repair: this device, and then every other, sends all that it has in place of what the bucket holds. */
  async repair(count?: number): Promise<void> {
    await markAllReplaced(this.#store, this.#batches.damaged);
    this.#sentSeq = 0;
    for (const { name, head } of this.heads.values()) if (!head) await this.#vault.delete(name);
    await this.#repairs.set(count ?? ((await this.#repairs.get()) ?? 0) + 1);
  }

  /**
   * Notices that the bucket no longer has the head that this tab last wrote. A delayed request can bring an old head
   * back, another tab may have been the leader meanwhile, or the bucket may have been emptied.
   */
  #checkOwnHead(stored: Head<Presence> | undefined): void {
    const written = this.#published?.head;
    if (!written || (stored?.session === written.session && stored.time === written.time)) return;
    this.#published = undefined;
    this.#batches.needsReconcile = true;
  }

  async #followRepairs(): Promise<void> {
    const asked = Math.max(0, ...[...this.heads.values()].map(({ head }) => head?.repairs ?? 0));
    const done = await this.#repairs.get();
    // A device that has just joined has nothing that the earlier repairs were meant to restore.
    if (done === undefined) await this.#repairs.set(asked);
    else if (asked > done) await this.repair(asked);
  }

  async #cleanUp(sent: boolean): Promise<void> {
    const store = this.#store;
    const batches = this.#batches;
    const unsendable = [...this.unreadable, ...(this.joining?.held ?? [SETTINGS_DOC])];
    if (unsendable.length > 0) await retainBatchesOf(store, unsendable);
    await batches.deleteReplaced();
    if (batches.sawObsolete)
      this.#deleteObsoleteAt = Math.min(this.#deleteObsoleteAt, this.#now() + CLEANUP_GRACE_MS);
    batches.sawObsolete = false;
    if (this.#now() >= this.#deleteObsoleteAt) {
      await batches.rewrite(await obsoleteBatches(store));
      await this.files.deleteObsolete();
      if (!batches.needsReconcile) this.#deleteObsoleteAt = Infinity;
    }
    await purge(store, batches, this.files);
    if (sent) await batches.rewrite(await batchesToCompact(store, this.#maxSmallBatches));
  }
}

/** The names of the batches that a device wrote between two of its heads. Undefined if only a listing can tell. */
function newBatches(device: string, before?: Head<unknown>, after?: Head<unknown>): string[] | undefined {
  if (!before || !after || before.session !== after.session || before.repairs !== after.repairs)
    return undefined;
  const length = after.batches - before.batches;
  if (length < 0 || length > MAX_BATCHES_BY_NAME) return undefined;
  return Array.from({ length }, (_, at) => batchName(device, after.session, before.batches + at + 1));
}
