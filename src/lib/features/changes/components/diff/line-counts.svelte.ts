import { untrack } from 'svelte';
import { throttle } from '$lib/base/async';
import type { Blobs } from '$lib/store/blobs';
import { countChanges } from '$lib/workspace/checkout/diff/hunks';
import { compareFile, MAX_COMPARED_BYTES } from '../../comparison';
import { contentsOf, type DiffFile } from '../../diff-file';

export interface LineCount {
  added: number;
  removed: number;
}

const REDRAW_MS = 150;
/** Most of the time goes into waiting for the database. */
const AT_ONCE = 6;

/** Counts the changed lines of each file in the background. Create it while a component starts. */
export class LineCounts {
  /** By `contentsOf`. A file whose lines cannot be compared has null. */
  #counts: Record<string, LineCount | null> = $state.raw({});

  constructor(blobs: Blobs, files: () => readonly DiffFile[]) {
    $effect(() => {
      const stop = new AbortController();
      const wanted = files();
      untrack(() => void this.#countAll(blobs, wanted, stop.signal));
      return () => stop.abort();
    });
  }

  of(file: DiffFile): LineCount | undefined {
    return this.#counts[contentsOf(file)] ?? undefined;
  }

  /** Undefined until all of the files are counted. */
  total(files: readonly DiffFile[]): LineCount | undefined {
    const counts = files.map((file) => this.#counts[contentsOf(file)]);
    if (counts.includes(undefined)) return undefined;
    const sum = (name: keyof LineCount): number =>
      counts.reduce((all, count) => all + (count?.[name] ?? 0), 0);
    return { added: sum('added'), removed: sum('removed') };
  }

  async #countAll(blobs: Blobs, files: readonly DiffFile[], signal: AbortSignal): Promise<void> {
    const found: Record<string, LineCount | null> = {};
    const publish = (): void => void (this.#counts = { ...this.#counts, ...found });
    const redraw = throttle(REDRAW_MS, publish);
    const waiting = files.filter((file) => !(contentsOf(file) in this.#counts)).reverse();
    const work = async (): Promise<void> => {
      for (let file = waiting.pop(); file && !signal.aborted; file = waiting.pop()) {
        found[contentsOf(file)] = await countLines(blobs, file);
        redraw.schedule();
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    redraw.cancel();
    publish();
  }
}

async function countLines(blobs: Blobs, file: DiffFile): Promise<LineCount | null> {
  if ([file.before, file.after].some((side) => (side?.size ?? 0) > MAX_COMPARED_BYTES)) return null;
  // The file's own diff says why it cannot be read.
  const comparison = await compareFile(blobs, file).catch(() => undefined);
  return comparison?.blocks ? countChanges(comparison.blocks) : null;
}
