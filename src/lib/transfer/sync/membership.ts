import type { Store } from '$lib/store/store';
import type { StoredObject } from './bucket';
import { readConfig, type Exclusion, type Removal, type SyncConfig } from './config';
import { deviceKeys } from './device-keys';
import { CLOSED, headName, readHeads, type SeenHead } from './heads';
import { ExpiredInvitations } from './invitations';
import {
  isClosed,
  readKeyChanges,
  restoreKeyChange,
  secretIn,
  signKeyChange,
  soleChange,
  writeKeyChange,
  type KeyChange,
} from './key-change';
import { newSecret } from './pairing';
import { pinPublicKey, readPublicKey, writePublicKey } from './public-keys';
import { claimTurn, copyVault, isInhabited } from './removal';
import type { Replica } from './replica';
import { describeExclusion } from './status';
import { updateConfig } from './update-config';
import { Vault } from './vault';

/** While a device has yet to follow a key change, the others check this often that it still can. */
const RESTORE_EVERY_MS = 5 * 60_000;

type Heads = ReadonlyMap<string, SeenHead<unknown>>;

/** The round ends here, and sync must start again from the stored settings. */
export class SettingsChanged extends Error {}

/** Keeps this device on the key that the others use. A round begins with its `pull`, and ends with its `tidy`. */
export class Membership {
  readonly invitations: ExpiredInvitations;
  /** By device, the session in which its public key was last read. */
  readonly #sessions = new Map<string, string>();
  #secret: string | undefined;
  #published = false;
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
    if (removal && (await isInhabited(await this.#open(removal.secret))))
      await this.#announce(config, removal);
    const listed = await this.#heed(config);
    await this.#publishKey();
    const heads = await readHeads(this.vault, replica.heads, listed);
    // Before the replica has the heads, so that no device is listed whose key has yet to be read.
    await this.#learnKeys(heads, config.secret);
    const received = await replica.pull(heads);
    if (!removal) return received;
    await copyVault(this.store, replica, [this.vault, await this.#open(removal.secret)], removal);
    await claimTurn(this.vault, this.store.deviceId);
    await this.#heed(config);
    return this.#announce(config, removal);
  }

  /** Clears away expired invitations, and what earlier keys can read. */
  async tidy(heads: Heads): Promise<void> {
    await this.invitations.delete(Math.max(0, ...[...heads.values()].map(({ modified }) => modified)));
    if (Date.now() < this.#restoreAt) return;
    const awaited = [...heads].some(
      ([id, { head }]) => id !== this.store.deviceId && head?.seen !== undefined,
    );
    for (const [id, key] of Object.entries((await this.#config()).earlier ?? {})) {
      if (key.emptied && !awaited) continue;
      const old = await this.#open(key.secret);
      await restoreKeyChange(old, key.change);
      if (key.emptied) continue;
      await old.empty(headName(key.change.to), CLOSED);
      await this.#update(({ earlier }) => ({ earlier: { ...earlier, [id]: { ...key, emptied: true } } }));
    }
    this.#restoreAt = Date.now() + RESTORE_EVERY_MS;
  }

  /** Gives up a removal, unless it has been announced. */
  async cancelRemoval(): Promise<void> {
    const config = await this.#config();
    if (!config.removal) return;
    const next = await this.#open(config.removal.secret);
    if (await isInhabited(next)) await this.#announce(config, config.removal);
    await this.#heed(config);
    await next.empty();
    await this.#restartWith(() => ({ removal: undefined }));
  }

  /** Lists the heads, and returns only if no key change is among them. */
  async #heed(config: SyncConfig): Promise<StoredObject[]> {
    const listed = await this.vault.list(headName(''));
    const changes = await readKeyChanges(this.vault, listed);
    if (changes.length === 0 && !config.exclusion && !(await isClosed(this.vault, listed))) return listed;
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

  async #announce(config: SyncConfig, removal: Removal): Promise<never> {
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
        removal: reason === 'left-out' ? carriedOver(removal, change) : undefined,
      }));
    }
    return this.#restartWith(({ earlier, removal }) => ({
      secret,
      earlier: { ...earlier, [vault.id]: { secret: config.secret, change: change.signed } },
      publicKeys: Object.fromEntries(Object.entries(members).map(([id, { publicKey }]) => [id, publicKey])),
      disputed: undefined,
      removal: carriedOver(removal, change),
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

/** What is left of a removal after a change. It starts again under the new key, unless the change has done it. */
function carriedOver(removal: Removal | undefined, { removed }: KeyChange): Removal | undefined {
  if (!removal || removal.device === removed.id) return undefined;
  const { [removed.id]: _gone, ...staying } = removal.staying;
  return { ...removal, staying, secret: newSecret() };
}
