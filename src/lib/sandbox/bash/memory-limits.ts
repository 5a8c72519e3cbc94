import type { IFileSystem } from 'just-bash/browser';
import { ENTRY_BYTES, type MemoryBudget } from '../memory';
import { ExitError, type State } from './library';

/** What a variable or an element of an array takes besides its text. */
const VARIABLE_BYTES = 64;
/** Variables are measured at most this often, and less often if that would take over a tenth of the running time. */
const MEASURE_EVERY_MS = 20;

/** The private parts of the library's file system. */
interface Internals {
  data: Map<string, unknown>;
  retainedBytes: number;
  wouldReleaseBytes(entry: unknown): number;
  /** Called before a file's new content, of this size, is made. */
  assertCanAllocate(path: string, size: number): void;
}

/** A write past the limit fails, as on a full disk. */
export function limitFiles(fs: IFileSystem, budget: MemoryBudget): void {
  const internals = fs as unknown as Internals;
  const { data } = internals;
  budget.track('files', () => internals.retainedBytes + data.size * ENTRY_BYTES, 'bash');
  internals.assertCanAllocate = (path, size) => {
    const growth = data.has(path) ? size - internals.wouldReleaseBytes(data.get(path)) : size + ENTRY_BYTES;
    if (!budget.claim('files', growth)) throw new Error(`${path}: No space left on device`);
  };
}

/** Gives a check to make before each command. It ends a shell whose variables have outgrown the limit. */
export function limitVariables(budget: MemoryBudget): (state: State) => void {
  let bytes = 0;
  let due = 0;
  budget.track('variables', () => bytes, 'bash');
  return ({ env, arrays }) => {
    const start = performance.now();
    if (start < due) return;
    let now = 0;
    for (const values of [env, ...[...(arrays?.values() ?? [])].map(({ elements }) => elements)])
      for (const [name, value] of values) now += VARIABLE_BYTES + name.length + value.length;
    if (!budget.claim('variables', now - bytes)) throw new ExitError(2, '', 'bash: cannot allocate memory\n');
    bytes = now;
    due = start + Math.max(MEASURE_EVERY_MS, 10 * (performance.now() - start));
  };
}
