import { Signal } from '$lib/base/signal';
import type { Store } from '$lib/store/store';
import type { StoredObject } from '../backends/s3/s3-bucket';
import { ExpiredInvitations } from '../pairing/invitations';
import type { Replica } from '../replication/replica';
import { describeExclusion } from '../status';
import { headName, readHeads, type SeenHead } from '../vault/heads';
import { Vault } from '../vault/vault';
import { readConfig, type EarlierKey, type Exclusion, type Removal, type SyncConfig } from './config';
import { deviceKeys } from './device-keys';
import {
  closeFolder,
  isClosed,
  readKeyChanges,
  secretIn,
  signKeyChange,
  soleChange,
  writeKeyChange,
  type KeyChange,
} from './key-change';
import { pinPublicKey, readPublicKey, writePublicKey } from './public-keys';
import { carriedOver, claimTurn, hasDevices, stillStaying } from './removal';
import { updateConfig } from './update-config';
import { copyData, copyDevices, type CopyProgress } from './vault-copy';

/** While a device has yet to follow a key change, the others check this often that it still can. */
const RESTORE_EVERY_MS = 5 * 60_000;
/** Nothing is written longer than this after the last look for a key change, however slow the round is. */
const KEY_CHECK_MS = 10_000;
/** Others go on writing during the copy. What they write after this many passes, they send again themselves. */
const MOST_PASSES = 4;

type Heads = ReadonlyMap<string, SeenHead<unknown>>;

/** The round ends here, and sync must start again from the stored settings. */
export class SettingsChanged extends Error {}

/** Keeps this device on the key that the others use. A round is its `pull`, `send` and `tidy`. */
export class Membership {
  readonly invitations: ExpiredInvitations;
  /** How far the copy has got, once this device is removing another. */
  readonly copied = new Signal<CopyProgress | undefined>(undefined);
  /** By device, the session in which its public key was last read. */
  readonly #sessions = new Map<string, string>();
  #secret: string | undefined;
  #published = false;
  #keyCheckedAt = 0;
  #restoreAt = 0;

  constructor(
    private readonly store: Store,
    private readonly vault: Vault,
  ) {
    this.invitations = new ExpiredInvitations(vault);
  }

  /** Pulls only under a key that is still in use. Otherwise it throws, before anything is read or sent under it. */
  async pull(replica: Replica<unknown>): Promise<boolean> {
    const config = await this.#config();
    const { removal, exclusion } = config;
    if (exclusion?.reason === 'removed' || exclusion?.reason === 'left-out') this.#refuse(exclusion);
    if (removal && (await hasDevices(await this.#open(removal.secret)))) await this.#announce(removal);
    const listed = await this.#checkKey();
    // Both come before any write, since a second copy may have filled the bucket.
    if (removal) await this.#checkRemoval(removal);
    await this.#closeEarlierFolders(({ emptied }) => !emptied);
    await this.#publishKey();
    const heads = await readHeads(this.vault, replica.heads, listed);
    // Before the replica has the heads, so that no device is listed whose key has yet to be read.
    await this.#learnKeys(heads, config.secret);
    const received = await replica.pull(heads);
    return removal ? this.#remove(replica, removal) : received;
  }

  /** Runs a job that writes to the vault, and ends it if the key is changed meanwhile. */
  async send<T>(job: () => Promise<T>): Promise<T> {
    this.vault.beforeChange = () => this.#recheckKey();
    try {
      return await job();
    } finally {
      this.vault.beforeChange = undefined;
    }
  }

  /** Clears away expired invitations, and what has been written under earlier keys since their folders were closed. */
  async tidy(heads: Heads): Promise<void> {
    await this.invitations.delete(Math.max(0, ...[...heads.values()].map(({ modified }) => modified)));
    if (Date.now() < this.#restoreAt) return;
    await this.#closeEarlierFolders(() => true);
    const awaited = [...heads].some(
      ([id, { head }]) => id !== this.store.deviceId && head?.seen !== undefined,
    );
    this.#restoreAt = awaited ? Date.now() + RESTORE_EVERY_MS : Infinity;
  }

  async #remove(replica: Replica<unknown>, removal: Removal): Promise<never> {
    const { store, vault } = this;
    const next = await this.#open(removal.secret);
    const mayGoOn = (): Promise<void> => this.#recheckKey().then(() => this.#checkRemoval(removal));
    next.beforeChange = mayGoOn;
    const copy = (): Promise<boolean> =>
      copyData(store.db, vault, next, (progress) => this.copied.set(progress));
    for (let pass = 1; (await copy()) && pass < MOST_PASSES; pass++)
      await replica.pull(await readHeads(vault, replica.heads, await this.#checkKey()));
    const staying = stillStaying(removal, await this.#config());
    await copyDevices(next, replica.heads, { ...staying, [store.deviceId]: null });
    await claimTurn(vault, store.deviceId);
    await this.#checkKey();
    // This device may have slept through that answer, and its turn with it.
    await mayGoOn();
    return this.#announce(removal);
  }

  /** Returns only if a removal is still wanted. One that was cancelled, and never announced, has its copy deleted. */
  async #checkRemoval({ secret }: Removal): Promise<void> {
    const { removal } = await this.#config();
    // Another tab has ended it while this one was frozen.
    if (removal?.secret !== secret) throw new SettingsChanged();
    if (!removal.cancelled) return;
    await this.#checkKey();
    await (await this.#open(secret)).empty();
    await this.#restartWith((config) => (config.removal?.secret === secret ? { removal: undefined } : {}));
  }

  async #closeEarlierFolders(isDue: (key: EarlierKey) => boolean): Promise<void> {
    for (const [id, key] of Object.entries((await this.#config()).earlier ?? {})) {
      if (!isDue(key)) continue;
      await closeFolder(await this.#open(key.secret), key.change);
      await this.#update(({ earlier }) => ({ earlier: { ...earlier, [id]: { ...key, emptied: true } } }));
    }
  }

  /** As `#checkKey`, but it asks the bucket only if that was some time ago. */
  async #recheckKey(): Promise<void> {
    await this.#config();
    if (Math.abs(Date.now() - this.#keyCheckedAt) > KEY_CHECK_MS) await this.#checkKey();
  }

  /** Lists the heads, and returns only if no key change is among them. */
  async #checkKey(): Promise<StoredObject[]> {
    const config = await this.#config();
    const askedAt = Date.now();
    const listed = await this.vault.list(headName(''));
    const changes = await readKeyChanges(this.vault, listed);
    if (changes.length === 0 && !config.exclusion && !(await isClosed(this.vault, listed))) {
      this.#keyCheckedAt = askedAt;
      return listed;
    }
    const next = config.removal && (await this.#open(config.removal.secret));
    const { publicKey } = await deviceKeys(this.store);
    const pinned = { ...config.publicKeys, [this.store.deviceId]: publicKey };
    const isOwn = ({ to, members, author }: KeyChange): boolean =>
      to === next?.id && members[author.id]?.publicKey === publicKey;
    const change = changes.find(isOwn) ?? soleChange(changes, pinned);
    if (change) return this.#follow(config, change);
    if (config.exclusion) this.#refuse(config.exclusion);
    return this.#restartWith(() => ({ exclusion: { reason: 'conflict' } }));
  }

  async #announce(decided: Removal): Promise<never> {
    const config = await this.#config();
    const removal = { ...decided, staying: stillStaying(decided, config) };
    const author = { id: this.store.deviceId, name: config.name };
    const change = await signKeyChange(this.vault, removal, author, await deviceKeys(this.store));
    await writeKeyChange(this.vault, change.signed);
    return this.#follow(config, change);
  }

  async #follow(config: SyncConfig, change: KeyChange): Promise<never> {
    const { store, vault } = this;
    const { author, removed, members } = change;
    const secret = await secretIn(change, vault, store.deviceId, await deviceKeys(store));
    const overtaken = config.removal?.secret === secret ? undefined : config.removal;
    if (overtaken) await (await this.#open(overtaken.secret)).empty();
    if (!secret) {
      const reason = removed.id === store.deviceId ? 'removed' : 'left-out';
      return this.#restartWith(({ removal }) => ({
        exclusion: { reason, by: author.name },
        removal: reason === 'left-out' ? carriedOver(removal, removed.id) : undefined,
      }));
    }
    return this.#restartWith(({ earlier, removal }) => ({
      secret,
      earlier: { ...earlier, [vault.id]: { secret: config.secret, change: change.signed } },
      publicKeys: Object.fromEntries(Object.entries(members).map(([id, { publicKey }]) => [id, publicKey])),
      disputed: undefined,
      removal: carriedOver(removal, removed.id),
      newCode: { removed: removed.name, by: author.id === store.deviceId ? undefined : author.name },
      exclusion: undefined,
    }));
  }

  /** Comes before this device's first head, so whoever sees the head finds the key. */
  async #publishKey(): Promise<void> {
    if (this.#published) return;
    const { deviceId } = this.store;
    const { publicKey } = await deviceKeys(this.store);
    const stored = await readPublicKey(this.vault, deviceId);
    if (stored !== publicKey) await writePublicKey(this.vault, deviceId, publicKey);
    this.#published = true;
  }

  async #learnKeys(heads: Heads, secret: string): Promise<void> {
    for (const [device, { head }] of heads) {
      if (!head || device === this.store.deviceId || this.#sessions.get(device) === head.session) continue;
      const publicKey = await readPublicKey(this.vault, device);
      if (publicKey) await pinPublicKey(this.store, secret, device, publicKey);
      this.#sessions.set(device, head.session);
    }
  }

  /** Another tab may have followed a change while this one was frozen. */
  async #config(): Promise<SyncConfig> {
    const config = await readConfig(this.store);
    if (config && !this.#secret && (await this.#open(config.secret)).id === this.vault.id)
      this.#secret = config.secret;
    if (!config || config.secret !== this.#secret) throw new SettingsChanged();
    return config;
  }

  #update(changes: (config: SyncConfig) => Partial<SyncConfig>): Promise<void> {
    return updateConfig(this.store, (config) => config.secret === this.#secret && changes(config));
  }

  async #restartWith(changes: (config: SyncConfig) => Partial<SyncConfig>): Promise<never> {
    await this.#update(changes);
    throw new SettingsChanged();
  }

  #refuse(exclusion: Exclusion): never {
    throw new Error(describeExclusion(exclusion));
  }

  #open(secret: string): Promise<Vault> {
    return Vault.open(this.vault.bucket, secret);
  }
}
