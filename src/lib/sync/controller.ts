import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal } from '$lib/base/signal';
import type { Channel } from '$lib/store/channel';
import { RESCUED_PREFIX } from '$lib/store/documents/document-ids';
import type { Host } from './live/presence';
import { CONFIG_TOPIC, readConfig } from './membership/config';
import type { Sync } from './sync';

/** All of sync that is loaded while it is off. */
export class SyncSwitch {
  /** Undefined while sync is off. */
  readonly current = new Signal<Sync | undefined>(undefined);
  /** Why sync is on and could not start. */
  readonly fault = new Signal<string | undefined>(undefined);
  /** The documents with work whose conversation another device deleted. They stay when sync is turned off. */
  readonly rescued = new Signal<string[]>([]);
  readonly #changes: Channel<null>;
  readonly #queue = new Queue();
  #loaded: Promise<void>;

  constructor(readonly host: Host) {
    this.#changes = host.store.channel(CONFIG_TOPIC);
    this.#changes.listen(() => void this.#reload());
    this.#loaded = this.#reload();
    host.store.blobs.fetch = async (hash) => (await this.ready())?.fetchContent(hash);
    host.store.onCommit((ids) => ids.some((id) => id.startsWith(RESCUED_PREFIX)) && this.#findRescued());
    this.#findRescued();
  }

  /** `current`, once the stored settings have been read. */
  async ready(): Promise<Sync | undefined> {
    await this.#loaded;
    return this.current.value;
  }

  /** Has every tab start again from the stored settings. */
  restart(): Promise<void> {
    this.#changes.post(null);
    return this.#reload();
  }

  /** A failure hides them only until the next start. */
  #findRescued(): void {
    const rows = this.host.store.db.docs.where('id').startsWith(RESCUED_PREFIX);
    rows
      .and(({ deleted }) => !deleted)
      .primaryKeys()
      .then((ids) => this.rescued.set(ids))
      .catch(() => undefined);
  }

  #reload(): Promise<void> {
    return (this.#loaded = this.#queue
      .run(async () => {
        this.current.value?.stop();
        const config = await readConfig(this.host.store);
        this.current.set(config && (await (await import('./sync')).Sync.start(this, config)));
        this.fault.set(undefined);
      })
      .catch((error: unknown) => {
        this.current.set(undefined);
        this.fault.set(messageOf(error));
      }));
  }
}
