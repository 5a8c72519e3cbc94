import { Signal } from '$lib/base/signal';
import type { Store } from '$lib/store/store';
import type { StoredObject } from '../bucket/bucket';
import { InvitationCleaner } from '../pairing/invitations';
import type { Replica } from '../replication/replica';
import { headName, readHeads, type SeenHead } from '../vault/heads';
import { Vault } from '../vault/vault';
import { readConfig, type EarlierKey, type Removal, type SyncConfig } from './config';
import { deviceKeys } from './device-keys';
import { describeExclusion, type Exclusion } from './exclusion';
import {
  chooseKeyChange,
  closeFolder,
  isClosed,
  readKeyChanges,
  signKeyChange,
  unwrapSecret,
  writeKeyChange,
  type KeyChange,
} from './key-change';
import { pinPublicKey, readPublicKey, writePublicKey } from './public-keys';
import { claimKeyChange, isVaultInUse, remainingDevices, restartedRemoval } from './removal';
import { updateConfig } from './update-config';
import { copyData, copyDevices, type CopyProgress } from './vault-copy';

/** Until every device has followed a key change, the others check this often that it is still in the old folder. */
const FOLDER_CHECK_INTERVAL_MS = 5 * 60_000;
/** However slow a round is, each write comes at most this long after a check for key changes. */
const KEY_CHECK_INTERVAL_MS = 10_000;
/** Other devices keep writing during the copy. What they write after this many passes, they send again themselves. */
const MAX_COPY_PASSES = 4;

type Heads = ReadonlyMap<string, SeenHead<unknown>>;

/** Thrown to end a round, after which sync must restart from the stored settings. */
export class SettingsChanged extends Error {}

/**
 * Keeps this device on the key that the others use: it follows their key changes, and carries out its own removals. A
 * round calls `pull`, `guardWrites` and `cleanUp`.
 */
export class Membership {
  readonly invitations: InvitationCleaner;
  /** The progress of the vault's copy, while this device is removing another. */
  readonly copied = new Signal<CopyProgress | undefined>(undefined);
  /** For each device, the session in which its public key was last read. */
  readonly #sessions = new Map<string, string>();
  #secret: string | undefined;
  #published = false;
  #keyCheckedAt = 0;
  #nextFolderCheck = 0;

  constructor(
    private readonly store: Store,
    private readonly vault: Vault,
  ) {
    this.invitations = new InvitationCleaner(vault);
  }

  /** Pulls if the key is still in use. Otherwise it throws before any work is read or sent under that key. */
  async pull(replica: Replica<unknown>): Promise<boolean> {
    const config = await this.#config();
    const { removal, exclusion } = config;
    if (exclusion?.reason === 'removed' || exclusion?.reason === 'left-out') this.#throwExcluded(exclusion);
    if (removal && (await isVaultInUse(await this.#open(removal.secret)))) await this.#announce(removal);
    const listed = await this.#checkKey();
    // These two free space, so they come before any write: a copy of the vault may have filled the bucket.
    if (removal) await this.#checkRemoval(removal);
    await this.#closeEarlierFolders(({ emptied }) => !emptied);
    await this.#publishKey();
    const heads = await readHeads(this.vault, replica.heads, listed);
    // Keys are pinned before the replica gets the heads, so that every device shown to the user has had its key read.
    await this.#pinKeys(heads, config.secret);
    const received = await replica.pull(heads);
    return removal ? this.#remove(replica, removal) : received;
  }

  /** Runs a job that writes to the vault, and makes it fail if the key changes meanwhile. */
  async guardWrites<T>(job: () => Promise<T>): Promise<T> {
    this.vault.beforeChange = () => this.#recheckKey();
    try {
      return await job();
    } finally {
      this.vault.beforeChange = undefined;
    }
  }

  /** Deletes expired invitations, and anything written under earlier keys since their folders were closed. */
  async cleanUp(heads: Heads): Promise<void> {
    await this.invitations.deleteExpired(Math.max(0, ...[...heads.values()].map(({ modified }) => modified)));
    if (Date.now() < this.#nextFolderCheck) return;
    await this.#closeEarlierFolders(() => true);
    const someoneBehind = [...heads].some(
      ([id, { head }]) => id !== this.store.deviceId && head?.seen !== undefined,
    );
    this.#nextFolderCheck = someoneBehind ? Date.now() + FOLDER_CHECK_INTERVAL_MS : Infinity;
  }

  async #remove(replica: Replica<unknown>, removal: Removal): Promise<never> {
    const { store, vault } = this;
    const next = await this.#open(removal.secret);
    const checkStillValid = (): Promise<void> => this.#recheckKey().then(() => this.#checkRemoval(removal));
    next.beforeChange = checkStillValid;
    const copy = (): Promise<boolean> =>
      copyData(store, vault, next, (progress) => this.copied.set(progress));
    for (let pass = 1; (await copy()) && pass < MAX_COPY_PASSES; pass++)
      await replica.pull(await readHeads(vault, replica.heads, await this.#checkKey()));
    const staying = remainingDevices(removal, await this.#config());
    await copyDevices(next, replica.heads, { ...staying, [store.deviceId]: null });
    await claimKeyChange(vault, store.deviceId);
    await this.#checkKey();
    // The device may have slept during that request, long enough for its claim to expire.
    await checkStillValid();
    return this.#announce(removal);
  }

  /** Throws unless the removal should continue. If it was cancelled before it was announced, its copy is deleted. */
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

  /** Like `#checkKey`, but it asks the bucket only if the last check was some time ago. */
  async #recheckKey(): Promise<void> {
    await this.#config();
    if (Math.abs(Date.now() - this.#keyCheckedAt) > KEY_CHECK_INTERVAL_MS) await this.#checkKey();
  }

  /** Lists the heads. If a key change is among them, it follows that or records an exclusion, and throws. */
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
    const change = changes.find(isOwn) ?? chooseKeyChange(changes, pinned);
    if (change) return this.#follow(config, change);
    if (config.exclusion) this.#throwExcluded(config.exclusion);
    return this.#restartWith(() => ({ exclusion: { reason: 'conflict' } }));
  }

  async #announce(decided: Removal): Promise<never> {
    const config = await this.#config();
    const removal = { ...decided, staying: remainingDevices(decided, config) };
    const author = { id: this.store.deviceId, name: config.name };
    const change = await signKeyChange(this.vault, removal, author, await deviceKeys(this.store));
    await writeKeyChange(this.vault, change.signed);
    return this.#follow(config, change);
  }

  async #follow(config: SyncConfig, change: KeyChange): Promise<never> {
    const { store, vault } = this;
    const { author, removed, members } = change;
    const secret = await unwrapSecret(change, vault, store.deviceId, await deviceKeys(store));
    const superseded = config.removal?.secret === secret ? undefined : config.removal;
    if (superseded) await (await this.#open(superseded.secret)).empty();
    if (!secret) {
      const reason = removed.id === store.deviceId ? 'removed' : 'left-out';
      return this.#restartWith(({ removal }) => ({
        exclusion: { reason, by: author.name },
        removal: reason === 'left-out' ? restartedRemoval(removal, removed.id) : undefined,
      }));
    }
    return this.#restartWith(({ earlier, removal }) => ({
      secret,
      earlier: { ...earlier, [vault.id]: { secret: config.secret, change: change.signed } },
      publicKeys: Object.fromEntries(Object.entries(members).map(([id, { publicKey }]) => [id, publicKey])),
      disputed: undefined,
      removal: restartedRemoval(removal, removed.id),
      newCode: { removed: removed.name, by: author.id === store.deviceId ? undefined : author.name },
      exclusion: undefined,
    }));
  }

  /** Runs before this device writes its first head, so that whoever sees the head also finds the key. */
  async #publishKey(): Promise<void> {
    if (this.#published) return;
    const { deviceId } = this.store;
    const { publicKey } = await deviceKeys(this.store);
    const stored = await readPublicKey(this.vault, deviceId);
    if (stored !== publicKey) await writePublicKey(this.vault, deviceId, publicKey);
    this.#published = true;
  }

  async #pinKeys(heads: Heads, secret: string): Promise<void> {
    for (const [device, { head }] of heads) {
      if (!head || device === this.store.deviceId || this.#sessions.get(device) === head.session) continue;
      const publicKey = await readPublicKey(this.vault, device);
      if (publicKey) await pinPublicKey(this.store, secret, device, publicKey);
      this.#sessions.set(device, head.session);
    }
  }

  /** Reads the settings. Throws if the secret has changed, as it does when another tab follows a key change. */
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

  #throwExcluded(exclusion: Exclusion): never {
    throw new Error(describeExclusion(exclusion));
  }

  #open(secret: string): Promise<Vault> {
    return Vault.open(this.vault.bucket, secret);
  }
}
