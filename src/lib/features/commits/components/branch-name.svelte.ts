import { delay } from '$lib/base/async';
import { Job } from '$lib/ui/kit/job.svelte';
import { withTopic } from '../branches';

const TYPING_PAUSE_MS = 400;

/** The branch in the Commit dialog. A name that Easel made up follows the message until it is fixed. */
export class BranchName {
  #value = $state('');
  #isFixed = false;
  #findFree?: (topic: string) => Promise<string>;
  /** The name for the last topic, before any number was added to make it free. */
  #plain = '';
  readonly #checking = new Job();

  get value(): string {
    return this.#value;
  }

  /** From now on, only another call of this changes the name. */
  fix(name = this.#value): void {
    this.#checking.cancel();
    [this.#value, this.#isFixed] = [name, true];
  }

  /** With `findFree`, the name was made up for `topic`, and others may be. */
  suggest(name: string, topic: string, findFree?: (topic: string) => Promise<string>): void {
    if (this.#isFixed) return;
    [this.#value, this.#plain, this.#findFree] = [name, withTopic(name, topic), findFree];
  }

  /** The name changes at once, and gains a number if the host turns out to have such a branch. */
  follow(topic: string): void {
    const [findFree, plain] = [this.#findFree, withTopic(this.#value, topic)];
    if (this.#isFixed || !findFree || plain === this.#plain) return;
    this.#value = this.#plain = plain;
    void this.#checking.run(async (signal) => {
      await delay(TYPING_PAUSE_MS, signal);
      const free = await findFree(topic);
      if (!signal.aborted) this.#value = free;
    });
  }
}
