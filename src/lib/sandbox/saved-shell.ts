/**
 * What lasts between the terminal's commands. The page keeps it and gives it to each run, so it outlives a worker that
 * is stopped.
 */
import type { Bytes } from '$lib/base/bytes';

/** The most that lasts of `entries` and of `state`, by `sizeOf`. Both are copied for each command. */
export const KEPT_BYTES = { entries: 100 * 2 ** 20, state: 20 * 2 ** 20 };
/** What a value takes besides its text or its bytes. */
const VALUE_BYTES = 16;

/** A part of the shell's file system that the workspace cannot hold. */
export type KeptEntry =
  | { type: 'directory' }
  | { type: 'symlink'; target: string }
  /** A file of the workspace has only its mode here. */
  | { type: 'file'; mode: number; content?: Bytes };

export interface SavedShell {
  /** An absolute path. */
  cwd: string;
  /** `$?`. */
  status: number;
  /** Variables, functions, options and traps. Only the shell reads it. */
  state?: unknown;
  /** By absolute path: `/tmp`, empty folders, links and modes. */
  entries?: Map<string, KeptEntry>;
  /** The commands so far, for the `history` builtin. */
  history?: string[];
  /** The screen's width in characters. */
  columns?: number;
  /** For completion. */
  names?: { commands: string[]; variables: string[] };
}

/** What has changed. The shell reports as a command begins and while it runs, since it may be stopped at any moment. */
export interface ShellReport extends Partial<SavedShell> {
  /** `unfinished` says that the command needs a further line and has not run. `exit` says that the shell has ended. */
  outcome?: 'unfinished' | 'exit';
  /** Sent before Python starts, so a program cannot hold it back. */
  ranPython?: true;
}

/**
 * About how much memory plain data takes. It stops counting once it has passed `limit`, so a cycle ends too. What is not
 * plain data has no end.
 */
export function sizeOf(data: unknown, limit: number): number {
  let size = 0;
  for (const left = [data]; left.length > 0 && size <= limit;) {
    const value = left.pop();
    if (typeof value === 'string') size += value.length;
    else if (value instanceof Uint8Array) size += value.buffer.byteLength;
    else if (typeof value === 'object' && value !== null) {
      const parts = partsOf(value);
      if (!parts) return Infinity;
      size += parts.length * VALUE_BYTES;
      for (const part of parts) left.push(part);
    }
  }
  return size;
}

function partsOf(value: object): unknown[] | undefined {
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  if (value instanceof Set) return [...value];
  if (Array.isArray(value)) return Object.values(value);
  const isPlain = Object.prototype.toString.call(value) === '[object Object]';
  return isPlain ? Object.entries(value).flat() : undefined;
}
