/** Devices that sync when a test tells them to. */
import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { RESCUED_PREFIX } from '$lib/store/documents/document-ids';
import { openBucket } from '$lib/sync/backends/backends';
import { Replica, type ReplicaOptions } from '$lib/sync/replication/replica';
import { Vault } from '$lib/sync/vault/vault';
import type { Session } from '$lib/workspace/session';
import { openApp } from './memory-app';
import { ACCESS, MemoryBucket } from './memory-bucket';

export const SECRET = '5e'.repeat(32);

export class Device {
  replica!: Replica<null>;

  static async open(send: typeof fetch, options: ReplicaOptions = {}, app?: App) {
    const device = new Device(
      app ?? (await openApp()),
      await Vault.open(openBucket(ACCESS, send), SECRET),
      options,
      send,
    );
    await device.app.sync.ready();
    device.restart();
    device.app.store.blobs.canFetch = () => Promise.resolve(true);
    device.app.store.blobs.fetch = (hash) => device.replica.files.fetch(hash);
    return device;
  }

  protected constructor(
    readonly app: App,
    public vault: Vault,
    readonly options: ReplicaOptions,
    readonly send: typeof fetch,
  ) {}

  /** Forgets all that was not stored, as closing the tab does. */
  restart() {
    this.replica = new Replica(this.app.store, this.vault, this.options);
  }

  async round() {
    const { replica } = this;
    await this.app.store.saved();
    await replica.pull();
    await replica.push();
    await replica.publishHead(null);
  }

  async in<T>(id: string, job: (session: Session) => T | Promise<T>): Promise<T> {
    const result = await withHandle(this.app.sessions.open(id), job);
    await this.app.store.saved();
    return result;
  }

  say(id: string, text: string) {
    return this.in(id, ({ conversation }) => {
      conversation.begin();
      return conversation.append(conversation.path.value.at(-1)?.id ?? null, { kind: 'user', text });
    });
  }

  /** Every message of a conversation, on any branch. */
  texts(id: string) {
    return this.in(id, ({ conversation }) =>
      conversation.tree.all().flatMap((event) => (event.kind === 'user' ? event.text : [])),
    );
  }

  /** The documents with work whose conversation another device deleted. */
  async rescued() {
    const rows = await this.app.store.db.docs.where('id').startsWith(RESCUED_PREFIX).toArray();
    return rows.flatMap(({ id, deleted }) => (deleted ? [] : id));
  }

  listed() {
    return this.app.store.db.list.toCollection().primaryKeys();
  }
}

export async function settle(...devices: Device[]) {
  for (let pass = 0; pass < 3; pass++) for (const device of devices) await device.round();
}

/** Two devices on a new bucket. `join` adds another. */
export async function pair(options?: ReplicaOptions) {
  const bucket = new MemoryBucket();
  const join = () => Device.open(bucket.fetch, options);
  return { bucket, join, desk: await join(), phone: await join() };
}

export function noise(length: number) {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; at += 50_000) crypto.getRandomValues(bytes.subarray(at, at + 50_000));
  return bytes;
}

export const write = (path: string, content: string | Uint8Array<ArrayBuffer>) => (session: Session) => {
  session.conversation.begin();
  return session.workspace.write(path, content, { author: 'agent' });
};
export const fileOf = ({ workspace }: Session) => workspace.files.value[0];
