import { Input, STREAM_BYTES, tooLarge, type Output } from './streams';

/** What a pipe holds before its writer has to wait, as on Linux. */
const CAPACITY = 65_536;
/** A writer that never pauses gives the reader a turn after this many writes. */
const BATCH = 256;

/** The reader has gone. */
export class BrokenPipe extends Error {}

/**
 * A pipe whose two ends share one thread. The reader runs when the writer has ended, has written a lot, or pauses. So a
 * writer with little output always finishes, even when `head` follows it.
 */
export class Pipe implements Output {
  readonly input: Input = new Input(
    'pipe',
    '',
    () => this.read(),
    () => this.ended && !this.held,
  );
  private held = '';
  private writes = 0;
  private ended = false;
  private abandoned = false;
  private wakeReader: (() => void) | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingWriters: (() => void)[] = [];

  write(bytes: string): void {
    if (this.held.length > STREAM_BYTES) throw tooLarge();
    if (this.abandoned) throw new BrokenPipe();
    this.held += bytes;
    if (++this.writes >= BATCH || this.held.length >= CAPACITY) this.wake();
    else if (this.wakeReader) this.timer ??= setTimeout(() => this.wake());
  }

  async drain(): Promise<void> {
    while (this.held.length > CAPACITY) {
      if (this.abandoned) throw new BrokenPipe();
      await new Promise<void>((resolve) => this.waitingWriters.push(resolve));
    }
  }

  /** Resolves at the reader's first turn. If the writer has ended by then, the input is complete. */
  async opened(): Promise<void> {
    this.timer ??= setTimeout(() => this.wake());
    await new Promise<void>((resolve) => (this.wakeReader = resolve));
    if (this.ended) await this.input.more();
  }

  closeWriter(): void {
    this.ended = true;
    this.wake();
  }

  closeReader(): void {
    this.abandoned = true;
    this.releaseWriters();
  }

  private async read(): Promise<string> {
    while (!this.held && !this.ended) await new Promise<void>((resolve) => (this.wakeReader = resolve));
    const bytes = this.ended ? this.held : this.held.slice(0, CAPACITY);
    this.held = this.held.slice(bytes.length);
    this.writes = 0;
    this.releaseWriters();
    return bytes;
  }

  wake(): void {
    clearTimeout(this.timer);
    this.wakeReader?.();
    this.timer = this.wakeReader = undefined;
  }

  private releaseWriters(): void {
    for (const resume of this.waitingWriters.splice(0)) resume();
  }
}
