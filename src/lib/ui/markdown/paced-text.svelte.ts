import { untrack } from 'svelte';

/** Text still flows at 25 updates a second, for under half the layout and paint of one every frame. */
const INTERVAL_MS = 40;

/** Follows a text at a steady pace while it streams, and at once otherwise. */
export class PacedText {
  #shown: string;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly text: () => string,
    private readonly streaming: () => boolean,
  ) {
    this.#shown = $state(text());
    $effect(() => {
      if (text() === untrack(() => this.#shown) || this.#timer) return;
      this.#shown = text();
      this.#timer = setInterval(() => this.#tick(), INTERVAL_MS);
    });
    $effect(() => () => this.#rest());
  }

  get current(): string {
    return this.streaming() ? this.#shown : this.text();
  }

  #tick(): void {
    if (this.#shown === this.text()) this.#rest();
    else this.#shown = this.text();
  }

  #rest(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
