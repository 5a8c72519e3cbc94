/** Devices that can be removed. Each has stored settings and a key pair, and syncs when a test tells it to. */
import { vi } from 'vitest';
import { openBucket } from '$lib/sync/backends/backends';
import type { SyncController } from '$lib/sync/controller';
import { CONFIG_SLOT, readConfig } from '$lib/sync/membership/config';
import { Membership, SettingsChanged } from '$lib/sync/membership/membership';
import { trustedKeys } from '$lib/sync/membership/public-keys';
import { beginRemoval } from '$lib/sync/membership/removal';
import type { Replica, ReplicaOptions } from '$lib/sync/replication/replica';
import { joinVault } from '$lib/sync/setup';
import { CLOSED } from '$lib/sync/vault/heads';
import { Vault } from '$lib/sync/vault/vault';
import { openApp } from './memory-app';
import { ACCESS, MemoryBucket } from './memory-bucket';
import { Device, fileOf, SECRET, settle } from './replicas';

const IDLE = { runs: {}, scripts: {}, orders: [] };

export class Member extends Device {
  membership!: Membership;
  /** It runs a release that knows of no removals, and has published no public key. */
  outdated = false;

  static async named(name: string, send: typeof fetch, options: ReplicaOptions = {}, secret = SECRET) {
    const app = await openApp();
    await app.sync.ready();
    const vault = await Vault.open(openBucket(ACCESS, send), secret);
    const config = { access: ACCESS, secret, name, remoteRuns: false, keepAllFiles: false };
    await app.store.db.device.put(config, CONFIG_SLOT);
    await app.store.db.device.put(vault.folder, 'sync/vault');
    const member = new Member(app, vault, options, send);
    member.restart();
    app.store.blobs.canFetch = () => Promise.resolve(true);
    app.store.blobs.fetch = (hash) => member.replica.files.fetch(hash);
    return member;
  }

  get id() {
    return this.app.store.deviceId;
  }

  /** For the functions that turn sync on and off, without the rounds that a real controller would start. */
  get controller() {
    return { host: this.app.sync.host, restart: () => this.reload() } as SyncController;
  }

  async config() {
    return (await readConfig(this.app.store))!;
  }

  override restart() {
    super.restart();
    this.membership = new Membership(this.app.store, this.vault);
  }

  async reload() {
    const config = await readConfig(this.app.store);
    if (config) this.vault = await Vault.open(this.vault.bucket, config.secret);
    this.restart();
  }

  override async round(): Promise<void> {
    if (this.outdated) return super.round();
    const { membership } = this;
    const replica: Replica<unknown> = this.replica;
    await this.app.store.saved();
    try {
      await membership.pull(replica);
      await membership.guardWrites(() => replica.push());
      await membership.guardWrites(() => replica.publishHead(IDLE));
      await membership.cleanUp(replica.heads);
    } catch (error) {
      if (!(error instanceof SettingsChanged)) throw error;
      await this.reload();
      await this.round();
    }
  }

  /** Confirms a removal, which the next round carries out. */
  async confirmRemoval(other: Member) {
    const { store } = this.app;
    const others = [...this.replica.heads.keys()].filter((id) => id !== this.id && id !== other.id);
    const { name } = await other.config();
    await beginRemoval(store, { device: other.id, name, staying: await trustedKeys(store, others) });
    await this.reload();
  }

  async remove(other: Member) {
    await this.confirmRemoval(other);
    await this.round();
  }
}

/** Three devices that know each other. The set-up functions reach their bucket too. */
export async function threeDevices(options?: ReplicaOptions) {
  const bucket = new MemoryBucket();
  const network = { send: bucket.fetch };
  const send: typeof fetch = (...request) => network.send(...request);
  vi.stubGlobal('fetch', send);
  const add = (name: string, secret?: string) => Member.named(name, send, options, secret);
  const [desk, phone, tablet] = [await add('Desk'), await add('Phone'), await add('Tablet')];
  await desk.say('c', 'Before');
  await settle(desk, phone, tablet);
  return { bucket, network, add, desk, phone, tablet };
}

export const secretOf = async (device: Member) => (await device.config()).secret;
export const contentIn = (device: Member, id: string) =>
  device.in(id, async (session) =>
    Buffer.from(await device.app.store.blobs.get(fileOf(session).revision.hash)),
  );
export const enterCode = async (device: Member, from: Member) =>
  joinVault(device.controller, { access: ACCESS, secret: await secretOf(from) }, 'Back');

/** The objects that a secret decrypts, in whichever folder they lie, but for the empty one that closes a folder. */
export async function readableWith(secret: string, bucket: MemoryBucket) {
  const readable: string[] = [];
  for (const [path, { body }] of bucket.objects) {
    const name = path.split('/').slice(2).join('/');
    const vault = await Vault.open(
      openBucket(ACCESS, () => Promise.resolve(new Response(body))),
      secret,
    );
    if (name !== CLOSED && (await vault.read(name).catch(() => undefined))) readable.push(name);
  }
  return readable;
}
