import { LIMITS } from '../limits';
import { keepTail, NO_OUTPUT, type Chunk, type Output } from '../output';

const BURST = 200;
const INTERVAL_MS = 50;

/**
 * Limits the rate of output messages with a token bucket. Past a burst, output is sent in batches that keep only their
 * end.
 */
export class OutputThrottle {
  /** Called when output starts or stops being held back. While it is held, a loop that never yields must call `poll`. */
  onHold: (holding: boolean) => void = () => {};

  readonly #send: (output: Output) => unknown;
  #held: Output = { ...NO_OUTPUT, chunks: [] };
  #addedCharacters = 0;
  #tokens = BURST;
  #refilledAt = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(send: (output: Output) => unknown) {
    this.#send = send;
  }

  write(chunk: Chunk): void {
    const last = this.#held.chunks.at(-1);
    if (chunk.kind !== 'figure' && last?.kind === chunk.kind) last.text += chunk.text;
    else this.#held.chunks.push({ ...chunk });

    this.#addedCharacters += chunk.kind === 'figure' ? chunk.png.length : chunk.text.length;
    if (this.#addedCharacters > LIMITS.outputCharacters) {
      this.#held = keepTail(this.#held);
      this.#addedCharacters = 0;
    }
    this.poll();
  }

  poll(): void {
    const now = performance.now();
    this.#tokens = Math.min(BURST, this.#tokens + (now - this.#refilledAt) / INTERVAL_MS);
    this.#refilledAt = now;
    if (this.#tokens >= 1) {
      this.#tokens--;
      void this.flush();
    } else if (this.#timer === undefined) {
      this.#timer = setTimeout(() => void this.flush(), INTERVAL_MS);
      this.onHold(true);
    }
  }

  /** Sends what is held, and resolves when the page has all that came before. */
  async flush(): Promise<void> {
    const output = keepTail(this.#held);
    this.#held = { ...NO_OUTPUT, chunks: [] };
    this.#addedCharacters = 0;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.onHold(false);
    await this.#send(output);
  }
}
