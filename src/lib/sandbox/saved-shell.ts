/**
 * What lasts between the terminal's commands. The page keeps it and gives it to each run, so it outlives a worker that
 * is stopped.
 */
import type { Bytes } from '$lib/base/bytes';

/** The most that lasts of the files outside the workspace. They are copied for each command. */
export const KEPT_BYTES = 100 * 2 ** 20;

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
  /** For completion. */
  names?: { commands: string[]; variables: string[] };
}

/** What has changed. The shell reports as a command begins and while it runs, since it may be stopped at any moment. */
export interface ShellReport extends Partial<SavedShell> {
  /** `unfinished` says that the command needs a further line and has not run. `exit` says that the shell has ended. */
  outcome?: 'unfinished' | 'exit';
}
