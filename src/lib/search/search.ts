import { Queue, throttle } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import { Signal } from '$lib/base/signal';
import { WorkerClient } from '$lib/base/worker';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Store } from '$lib/store/store';
import type { Engine } from './engine';
import { indexNameOf } from './index-database';
import type { StepOptions } from './indexer';
import type { Hit } from './shortlist';

type Remote = Pick<Engine, 'step' | 'search'>;

/** The progress of indexing. It is set again after every batch, so that the search on screen can be repeated. */
interface IndexState {
  /** Documents that have yet to be read. Undefined until they have been counted. */
  left?: number;
  error?: string;
}

const UPDATE_INTERVAL_MS = 2000;

function startWorker(name: string): Remote {
  const worker = new Worker(new URL('./search.worker.ts', import.meta.url), { type: 'module', name });
  const client = new WorkerClient<Engine>(worker, {
    loadError: 'Search could not start. Reload and try again.',
  });
  return {
    step: (options) => client.call((engine) => engine.step(options)),
    search: (text, docs) => client.call((engine) => engine.search(text, docs)),
  };
}

/**
 * The main thread's interface to the search worker. The first search builds the index, and after that every commit
 * updates it.
 */
export class Search {
  readonly state = new Signal<IndexState>({});
  readonly #queue = new Queue();
  #started: Remote | undefined;

  /** `running` returns the conversations whose replies are streaming. They are indexed once their runs have ended. */
  constructor(
    private readonly store: Store,
    private readonly running: () => Iterable<string>,
    private readonly start: (storeName: string) => Remote = startWorker,
  ) {
    const timer = throttle(UPDATE_INTERVAL_MS, () => {
      void this.#updateIfBuilt();
      // A run's last commit may come before its end.
      if ([...running()].length > 0) timer.schedule();
    });
    store.onCommit(() => timer.schedule());
    void this.#updateIfBuilt();
  }

  get #engine(): Remote {
    return (this.#started ??= this.start(this.store.name));
  }

  /** Searches what is indexed so far, within the given documents. */
  find(text: string, docs: string[]): Promise<Hit[]> {
    return this.#engine.search(text, docs);
  }

  /** Resolves once the index holds all that is saved, or has failed. The outcome is in `state`. */
  update(): Promise<void> {
    this.state.set({});
    return this.#catchUp({ build: 'if-missing' });
  }

  rebuild(): Promise<void> {
    this.state.set({});
    return this.#catchUp({ build: 'afresh' });
  }

  async #updateIfBuilt(): Promise<void> {
    const name = indexNameOf(this.store.name);
    const exists = this.#started ?? (await indexedDB.databases()).some((database) => database.name === name);
    if (exists) await this.#catchUp({ busy: [...this.running()].map(conversationDoc) });
  }

  #catchUp({ build, busy }: StepOptions): Promise<void> {
    return this.#queue.run(async () => {
      // Only the user's own attempt clears an error.
      let error = build ? undefined : this.state.value.error;
      try {
        for (
          let left = await this.#engine.step({ build, busy });
          left > 0;
          left = await this.#engine.step({ busy })
        ) {
          this.state.set({ left });
        }
      } catch (cause) {
        error = messageOf(cause);
      }
      this.state.set({ left: 0, error });
    });
  }
}
