import { LIMITS, megabytes } from './limits';

export type MemoryKind = 'variables' | 'files';

/** What a file or folder takes besides its content, so that empty ones count too. */
export const ENTRY_BYTES = 1024;

/**
 * The memory of one worker: Python's heap, Bash's variables and the files of both, which live in memory wherever they are.
 * Whatever is about to grow claims its bytes first. Freeing is not reported: all is measured anew before a claim is refused.
 */
export class MemoryBudget {
  /** A claim has been refused. */
  exhausted = false;

  readonly #meters: Record<MemoryKind, (() => number)[]> = { variables: [], files: [] };
  /** As last measured, with the claims since. */
  readonly #used: Record<MemoryKind, number> = { variables: 0, files: 0 };

  constructor(private readonly limits: Pick<typeof LIMITS, 'memoryBytes' | 'memoryFileBytes'> = LIMITS) {}

  /** Counts what `meter` gives from now on. */
  track(kind: MemoryKind, meter: () => number): void {
    this.#meters[kind].push(meter);
    this.#used[kind] += meter();
  }

  /** Whether there is room for this many more bytes. */
  claim(kind: MemoryKind, bytes: number): boolean {
    if (bytes <= 0) return true;
    if (!this.#fits(kind, bytes)) this.measure();
    const fits = this.#fits(kind, bytes);
    if (fits) this.#used[kind] += bytes;
    else this.exhausted = true;
    return fits;
  }

  /** The bytes in use now. */
  measure(): number {
    for (const kind of ['variables', 'files'] as const)
      this.#used[kind] = this.#meters[kind].reduce((sum, meter) => sum + meter(), 0);
    return this.#used.variables + this.#used.files;
  }

  #fits(kind: MemoryKind, bytes: number): boolean {
    const { variables, files } = this.#used;
    const { memoryBytes, memoryFileBytes } = this.limits;
    return variables + files + bytes <= memoryBytes && (kind !== 'files' || files + bytes <= memoryFileBytes);
  }
}

export const OUT_OF_MEMORY =
  `The script reached its memory limit of ${megabytes(LIMITS.memoryBytes)}. ` +
  `Files count toward it, those in /tmp too, and may take ${megabytes(LIMITS.memoryFileBytes)} of it.`;
