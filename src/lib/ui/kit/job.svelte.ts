import { messageOf } from '$lib/base/errors';

/** The state of one slow operation, for a component to show. Running another cancels the one before. */
export class Job {
  busy = $state(false);
  error = $state<string>();
  /** What was thrown. */
  cause = $state.raw<unknown>();
  #controller: AbortController | undefined;

  async run(work: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.busy = true;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) [this.error, this.cause] = [messageOf(error), error];
    }
    if (!signal.aborted) this.busy = false;
  }

  cancel(): void {
    this.#controller?.abort();
    this.busy = false;
    this.error = undefined;
  }
}
