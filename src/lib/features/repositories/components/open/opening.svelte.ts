import { tick } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import type { App } from '$lib/app';
import { startWorker } from '$lib/features/archives/client';
import { readRedactor } from '$lib/store/device/secrets';
import { focusComposer } from '$lib/ui/composer/focus-composer';
import { asAction } from '$lib/ui/kit/actions';
import { Job } from '$lib/ui/kit/job.svelte';
import { phone } from '$lib/ui/kit/media';
import { toast } from '$lib/ui/kit/toast';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { findRemote, hasToken } from '$lib/workspace/checkout/host-access';
import type { FetchedCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { checkoutOfFolder, readFolder, type ReadFolder } from '../../folders/read-folder';
import type { SourceFolder } from '../../folders/sources';
import { zipFolder } from '../../folders/zip-source';
import { readRemote } from '../../open-remote';
import { describeOpening, openIn, type Place } from './place';

/** The state of the dialog that opens a repository, a folder or a zip. Nothing is stored before all has been read. */
export class Opening {
  readonly job = new Job();
  /** `host` is the address of the host that a bare owner/name is on. */
  readonly form = $state({ address: '', ref: '', token: '', host: '' });
  /** The likely secrets that are wanted all the same. */
  readonly ticked = new SvelteSet<string>();
  place = $state<Place>('conversation');
  folder = $state.raw<ReadFolder>();
  progress = $state.raw<{ done: number; total: number }>();
  /** The end of the wait for a rate limit. */
  waitsUntil = $state<number>();
  lacksToken = $state(false);
  /** The last step, which cannot be cancelled. */
  saving = $state(false);

  constructor(
    readonly app: App,
    private readonly view: ConversationView | undefined,
    private readonly ondone: () => void,
  ) {}

  /** It may be called again during a wait, with a token. */
  open(): Promise<void> {
    return this.#run(async (signal, onProgress) => {
      if (this.folder) return this.#save(checkoutOfFolder(this.folder, this.ticked));
      const { store } = this.app;
      const found = await findRemote(store, this.form.address, this.form.host);
      this.lacksToken = !this.form.token.trim() && !(await hasToken(store, found.remote));
      const onWait = (until?: number): void => void (signal.aborted || (this.waitsUntil = until));
      const options = { signal, onProgress, onWait, tokenPlace: 'in the field above' };
      const fetched = await readRemote(store, found, this.form, options);
      signal.throwIfAborted();
      return this.#save(fetched);
    });
  }

  readFolder(folder: SourceFolder): Promise<void> {
    return this.#run((signal, onProgress) => this.#review(folder, signal, onProgress));
  }

  readZip(zip: File): Promise<void> {
    return this.#run(async (signal, onProgress) => {
      const worker = startWorker(signal);
      try {
        const folder = await zipFolder(zip, {
          open: (...given) => worker.call((api) => api.open(...given)),
          read: (index) => worker.call((api) => api.read(index)),
        });
        await this.#review(folder, signal, onProgress);
      } finally {
        worker.terminate();
      }
    });
  }

  async #run(work: (signal: AbortSignal, onProgress: OnProgress) => Promise<void>): Promise<void> {
    if (this.saving) return;
    this.progress = this.waitsUntil = undefined;
    await this.job.run((signal) =>
      work(signal, (done, total) => void (signal.aborted || (this.progress = { done, total }))),
    );
  }

  async #review(source: SourceFolder, signal: AbortSignal, onProgress: OnProgress): Promise<void> {
    const folder = await readFolder(source, await readRedactor(this.app.store), { signal, onProgress });
    signal.throwIfAborted();
    this.ticked.clear();
    this.folder = folder;
  }

  async #save(fetched: FetchedCheckout): Promise<void> {
    this.saving = true;
    try {
      await asAction(() => openIn(this.app, this.place, this.view, fetched));
    } finally {
      this.saving = false;
    }
    this.ondone();
    // Everywhere else, the repository's bar is now on screen.
    if (phone.current && this.place !== 'project')
      toast(describeOpening(fetched.checkout), { topic: 'repository' });
    await tick();
    if (!phone.current) focusComposer();
  }
}

type OnProgress = (done: number, total: number) => void;
