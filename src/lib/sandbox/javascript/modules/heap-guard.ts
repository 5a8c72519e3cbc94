/*
 * Ends a script that keeps adding to an array, map or set at Easel's memory limit, and names the line. The browser's own
 * limit is higher and leaves out buffers. A worker cannot measure its heap, so this weighs the collection that is growing.
 */
import { LIMITS } from '../../limits';
import { describeError, exit } from '../builtins/process';
import { OUT_OF_MEMORY } from '../protocol';
import { ENDED, write } from '../system/parent';
import { volume } from '../system/volume';
import { outgrows, peek } from './weigh';

/** A prime, so that the additions of one loop take turns. */
const ADDITIONS_PER_CHECK = 13;
let countdown = ADDITIONS_PER_CHECK;

/** The rewritten code passes each addition's `result` through here. `path` leads from `root` to the collection. */
export function noteGrowth(root: unknown, path: string, result: unknown): unknown {
  if (--countdown > 0) return result;
  countdown = ADDITIONS_PER_CHECK;
  if (!outgrows(path ? path.split('.').reduce(peek, root) : root, LIMITS.memoryBytes)) return result;
  volume.memory.exhausted = true;
  write('stderr', `${describeError(new RangeError('JavaScript heap out of memory'))}\n`);
  exit(OUT_OF_MEMORY);
  throw ENDED;
}
