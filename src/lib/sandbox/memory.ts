import { LIMITS, megabytes } from './limits';

export type MemoryKind = 'variables' | 'files';

/** What a file or folder takes besides its content, so that empty ones count too. */
export const ENTRY_BYTES = 1024;

/**
 * Limits the memory of one worker: its heaps, its variables and its files, which are all held in memory. Code claims
 * bytes before it allocates them. It does not report what it frees, so everything is measured again before a claim is
 * refused.
 */
export class MemoryBudget {
  /** A claim has been refused. */
  exhausted = false;

  readonly #meters: Record<MemoryKind, Map<unknown, () => number>> = {
    variables: new Map(),
    files: new Map(),
  };
  /** The bytes at the last measurement, plus the claims since then. */
  readonly #used: Record<MemoryKind, number> = { variables: 0, files: 0 };

  constructor(private readonly limits: Pick<typeof LIMITS, 'memoryBytes' | 'memoryFileBytes'> = LIMITS) {}

  /** Adds a function that measures one user of memory. It replaces an earlier one of the same `user`. */
  track(kind: MemoryKind, meter: () => number, user: unknown = meter): void {
    this.#meters[kind].set(user, meter);
    this.#used[kind] += meter();
  }

  /** Reserves this many more bytes, or returns false if there is no room. */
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
      this.#used[kind] = [...this.#meters[kind].values()].reduce((sum, meter) => sum + meter(), 0);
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
