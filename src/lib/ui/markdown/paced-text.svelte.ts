import { untrack } from 'svelte';

/** Text still flows at 25 updates a second, for under half the layout and paint of one every frame. */
const INTERVAL_MS = 40;

/** Follows a text at a steady pace while it streams, and at once otherwise. */
export class PacedText {
  #shown: string;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly text: () => string,
    private readonly streaming: () => boolean,
  ) {
    this.#shown = $state(text());
    $effect(() => {
      text();
      if (!this.#timer) untrack(() => this.#show());
    });
    $effect(() => () => clearTimeout(this.#timer));
  }

  get current(): string {
    return this.streaming() ? this.#shown : this.text();
  }

  #show(): void {
    const changed = this.#shown !== this.text();
    this.#shown = this.text();
    this.#timer = changed ? setTimeout(() => this.#show(), INTERVAL_MS) : undefined;
  }
}
