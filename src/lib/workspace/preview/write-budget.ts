import type { StorageChange } from '$lib/sandbox/preview/storage-items';

/** What a save costs, in milliseconds: for itself, for each key and for each character. */
const COST = { save: 5000, key: 50, character: 0.05 };
/** How much can be spent ahead. */
const BURST_MS = 150_000;

/**
 * Saves at once at the pace of a person's clicks, and rarely for a page that writes without pause, since each save can
 * leave a few bytes for each key in the document.
 */
export class WriteBudget {
  /** The time until which earlier saves have been paid for. */
  #paidUntil = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly save: () => void) {}

  schedule(): void {
    if (this.#timer !== undefined) return;
    const wait = this.#paidUntil - BURST_MS - performance.now();
    if (wait <= 0) return this.save();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.save();
    }, wait);
  }

  spend(changes: StorageChange[]): void {
    const characters = changes.reduce((sum, [key, value]) => sum + key.length + (value?.length ?? 0), 0);
    const cost = COST.save + changes.length * COST.key + characters * COST.character;
    this.#paidUntil = Math.max(this.#paidUntil, performance.now()) + cost;
  }
}
