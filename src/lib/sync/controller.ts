import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal } from '$lib/base/signal';
import { existingDocumentIds } from '$lib/store/catalog';
import type { Channel } from '$lib/store/channel';
import { RESCUED_PREFIX } from '$lib/store/documents/document-ids';
import type { SyncHost } from './live/host';
import { CONFIG_TOPIC, readConfig } from './membership/config';
import type { Sync } from './sync';

/** Starts and stops sync as the stored settings say. It is the only part of sync that is loaded while sync is off. */
export class SyncController {
  /** Undefined while sync is off. */
  readonly current = new Signal<Sync | undefined>(undefined);
  /** The error message, if sync is turned on but could not start. */
  readonly startError = new Signal<string | undefined>(undefined);
  /** The ids of the documents that hold rescued work. They stay when sync is turned off. */
  readonly rescued = new Signal<string[]>([]);
  readonly #changes: Channel<null>;
  readonly #queue = new Queue();
  #loaded: Promise<void>;

  constructor(readonly host: SyncHost) {
    this.#changes = host.store.channel(CONFIG_TOPIC);
    this.#changes.listen(() => void this.#reload());
    this.#loaded = this.#reload();
    host.store.blobs.fetch = async (hash) => (await this.ready())?.fetchContent(hash);
    host.store.blobs.canFetch = async () => !!(await this.ready());
    host.store.onCommit((ids) => ids.some((id) => id.startsWith(RESCUED_PREFIX)) && this.#findRescued());
    this.#findRescued();
  }

  /** `current`, once the stored settings have been read. */
  async ready(): Promise<Sync | undefined> {
    await this.#loaded;
    return this.current.value;
  }

  /** Restarts sync in every tab from the stored settings. */
  restart(): Promise<void> {
    this.#changes.post(null);
    return this.#reload();
  }

  /** If this fails, rescued work stays hidden only until the next start. */
  #findRescued(): void {
    existingDocumentIds(this.host.store, RESCUED_PREFIX)
      .then((ids) => this.rescued.set(ids))
      .catch(() => undefined);
  }

  #reload(): Promise<void> {
    return (this.#loaded = this.#queue
      .run(async () => {
        this.current.value?.stop();
        const config = await readConfig(this.host.store);
        this.current.set(config && (await (await import('./sync')).Sync.start(this, config)));
        this.startError.set(undefined);
      })
      .catch((error: unknown) => {
        this.current.set(undefined);
        this.startError.set(messageOf(error));
      }));
  }
}
