import { requireAcceptance } from '$lib/store/device/accepted-automations';
import { SETTINGS_DOC } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import { sweep } from '$lib/store/sweep/sweep';
import { headName, readHeads, type Head, type SeenHead } from '../vault/heads';
import type { Vault } from '../vault/vault';
import { batchName } from './batch';
import { Batches } from './batch-log';
import { crowdedBatches, MOST_SMALL_BATCHES, staleBatches } from './compact';
import { join, type Answers, type Joining } from './joining';
import { Files } from './large-files';
import { purge } from './purge';
import { parcelsOf, unsent } from './send';

/** The device that deletes something frees its space at once. The others wait this long, in case it was closed. */
const OTHERS_PURGE_AFTER_MS = 5 * 60_000;
/** Past this many new batches, a list is cheaper than asking for each, since snapshots have replaced most. */
const MOST_BY_NAME = 32;
export const REPAIRS = 'sync/repairs';

export interface ReplicaOptions {
  now?: () => number;
  mostSmallBatches?: number;
}

/** This device's side of a vault. A round is `pull`, `push`, `announce`, and may fail or be cut at any point. */
export class Replica<Presence> {
  heads: ReadonlyMap<string, SeenHead<Presence>> = new Map();
  /** How many documents hold changes that build on one that cannot be read. */
  waiting = 0;
  /** Documents that are damaged on this device, and cannot be sent. */
  readonly unreadable = new Set<string>();
  /** What the user must decide since this device joined. Undefined until the whole bucket has been read. */
  joining: Joining | undefined;
  readonly files: Files;
  readonly #store: Store;
  readonly #vault: Vault;
  readonly #batches: Batches;
  readonly #now: () => number;
  readonly #mostSmallBatches: number;
  /** Everything in the log up to here is in the bucket. */
  #sent = 0;
  #purgeAt = 0;
  #announced: { head: Head<Presence>; content: string } | undefined;
  #time = 0;

  constructor(store: Store, vault: Vault, options: ReplicaOptions = {}) {
    this.#store = store;
    this.#vault = vault;
    this.#batches = new Batches(store, vault);
    this.#now = options.now ?? Date.now;
    this.#mostSmallBatches = options.mostSmallBatches ?? MOST_SMALL_BATCHES;
    this.files = new Files(store.db, vault, store.deviceId);
  }

  get session(): string {
    return this.#batches.session;
  }

  /** The names of objects that did not pass their check. */
  get damaged(): string[] {
    const heads = [...this.heads.values()].filter(({ head }) => !head);
    return [...this.#batches.damaged, ...heads.map(({ name }) => name)];
  }

  /** Takes in what the other devices have written, and says whether any had. `fresh` is the heads, if just read. */
  async pull(fresh?: ReadonlyMap<string, SeenHead<Presence>>): Promise<boolean> {
    const { db, deviceId } = this.#store;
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
      else batches.needsAudit = true;
      changed ||= names?.length !== 0;
    }
    const countWaiting = (): Promise<number> => db.syncedDocs.where({ waiting: 1 }).count();
    // What a change builds on may be in a batch whose writer was closed before it could announce it.
    if (batches.needsAudit || (changed && (await countWaiting()) > this.waiting)) {
      changed = true;
      await batches.audit().finally(() => (this.#sent = 0));
    }
    if (!batches.needsAudit && (!this.joining || (changed && this.joining.held.length > 0)))
      await this.answer({});
    if (changed) await sweep(this.#store);
    this.heads = heads;
    await this.#followRepairs();
    this.waiting = await countWaiting();
    return changed;
  }

  async answer(answers: Answers): Promise<void> {
    this.#sent = 0;
    this.joining = await join(this.#batches.appender, answers);
  }

  async hasUnsent(): Promise<boolean> {
    return (await unsent(this.#store.db, this.#sent)).ids.length > 0;
  }

  /** Sends what the bucket lacks, and says whether there was anything. */
  async push(): Promise<boolean> {
    const { db } = this.#store;
    const before = this.#batches.written;
    // What has been pruned must not be sent.
    await sweep(this.#store);
    const { ids, end } = await unsent(db, this.#sent);
    for (const id of ids) this.unreadable.delete(id);
    for await (const parcel of parcelsOf(db, this.files, ids)) {
      for (const id of parcel.unreadable) this.unreadable.add(id);
      if (parcel.entries.length > 0) await this.#batches.write({ entries: parcel.entries, covers: [] });
      if (parcel.deletes) this.#purgeAt = 0;
      if (parcel.records.length + parcel.entries.length > 0) await parcel.noteSent(db);
    }
    this.#sent = end;
    const sent = this.#batches.written > before;
    await this.#tidy(sent);
    return sent;
  }

  /** Rewrites the head if what it says has changed, or if it is older than `freshMs`. */
  async announce(presence: Presence, freshMs = Infinity): Promise<void> {
    const { session, written: batches } = this.#batches;
    const state = { session, batches, repairs: (await this.#repairs()) ?? 0, presence };
    const content = JSON.stringify(state);
    const last = this.#announced;
    if (last?.content === content && this.#now() - last.head.time < freshMs) return;
    const head = { ...state, time: (this.#time = Math.max(this.#now(), this.#time + 1)) };
    this.#announced = undefined;
    await this.#vault.write(headName(this.#store.deviceId), head);
    this.#announced = { head, content };
  }

  /** Has this device, and then every other, replace what the bucket holds with all that it has. */
  async repair(count?: number): Promise<void> {
    await this.#batches.replaceAll();
    this.#sent = 0;
    for (const { name, head } of this.heads.values()) if (!head) await this.#vault.delete(name);
    await this.#store.db.device.put(count ?? ((await this.#repairs()) ?? 0) + 1, REPAIRS);
  }

  /** A late request can bring an old head back, another tab may have led meanwhile, and a bucket can be emptied. */
  #checkOwnHead(stored: Head<Presence> | undefined): void {
    const written = this.#announced?.head;
    if (!written || (stored?.session === written.session && stored.time === written.time)) return;
    this.#announced = undefined;
    this.#batches.needsAudit = true;
  }

  async #followRepairs(): Promise<void> {
    const asked = Math.max(0, ...[...this.heads.values()].map(({ head }) => head?.repairs ?? 0));
    const done = await this.#repairs();
    // A device that has only now joined has nothing that earlier repairs were meant to bring back.
    if (done === undefined) await this.#store.db.device.put(asked, REPAIRS);
    else if (asked > done) await this.repair(asked);
  }

  async #tidy(sent: boolean): Promise<void> {
    const { db } = this.#store;
    const batches = this.#batches;
    const unsendable = [...this.unreadable, ...(this.joining?.held ?? [SETTINGS_DOC])];
    if (unsendable.length > 0) await batches.spare(unsendable);
    await batches.deleteReplaced();
    if (batches.sawDead) this.#purgeAt = Math.min(this.#purgeAt, this.#now() + OTHERS_PURGE_AFTER_MS);
    batches.sawDead = false;
    if (this.#now() >= this.#purgeAt) {
      await batches.rewrite(await staleBatches(db));
      await this.files.sweep();
      if (!batches.needsAudit) this.#purgeAt = Infinity;
    }
    await purge(this.#store, batches, this.files);
    if (sent) await batches.rewrite(await crowdedBatches(db, this.#mostSmallBatches));
  }

  async #repairs(): Promise<number | undefined> {
    return (await this.#store.db.device.get(REPAIRS)) as number | undefined;
  }
}

/** The batches that a device wrote between two of its heads. Undefined when only a list can tell. */
function newBatches(device: string, before?: Head<unknown>, after?: Head<unknown>): string[] | undefined {
  if (!before || !after || before.session !== after.session || before.repairs !== after.repairs)
    return undefined;
  const length = after.batches - before.batches;
  if (length < 0 || length > MOST_BY_NAME) return undefined;
  return Array.from({ length }, (_, at) => batchName(device, after.session, before.batches + at + 1));
}
