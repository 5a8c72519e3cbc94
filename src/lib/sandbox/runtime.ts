import type { Bytes } from '$lib/base/bytes';
import type { ContentReader } from './content-reader';
import type { Content } from './contents';
import type { SavedShell, ShellReport } from './saved-shell';

/** Contents by path, relative to the script's working directory. */
export type FileTree = Map<string, Content>;

export interface Script {
  /** The name that tracebacks and `$0` show. */
  path: string;
  code: string;
  /** A module to run in place of `code`, as `python -m` does. */
  module?: string;
  /** What `node -p`, `node --check` and `node --test` do in place of a plain run. */
  mode?: 'print' | 'check' | 'test';
  args?: string[];
  /** All of standard input. Without it the terminal is asked for each line. Bash always asks the terminal. */
  input?: Bytes;
  /** The variables that a calling shell exports. */
  env?: Record<string, string>;
  files: FileTree;
  /** For Python: the folder among `files` that a calling shell is in. */
  folder?: string;
  /** A calling shell shares its whole file system with `node`. The paths in `files` are then absolute. */
  system?: { cwd: string; folders: string[] };
  /**
   * For a language with a notebook. A `cell` sees the variables of earlier runs and shows its last value. A `file`
   * starts with no variables, and leaves its own for later cells.
   */
  notebook?: 'cell' | 'file';
  /** For Bash: `code` was typed at the prompt of this shell. */
  shell?: SavedShell;
}

/** Watches the working directory during a run, so that the user can keep the files of a run that is stopped. */
export interface FileWatcher {
  /** Reports a change. `read` may be called later, and returns the same content for a file that has not changed. */
  changed(read: () => FileTree): void;
  /** Handles a postponed change if it is due. */
  poll(): void;
  /** Handles a postponed change at once. */
  flush(): void;
}

/** The script's console. */
export interface Terminal {
  write(stream: 'stdout' | 'stderr', text: string): void;
  /** The next line, without its line end, or null at the end of input. */
  readLine(): Promise<string | null>;
  /** Replaces `readLine` when the input may be binary, as from a pipe. It returns no bytes at the end of input. */
  readBytes?(): Promise<Bytes>;
  /** Replaces `write` for standard output when that may be binary. */
  writeBytes?(bytes: Bytes): void;
  /** Called after each write to standard output. Returns 0 to go on, or the status to exit with. */
  afterWrite?(): number | Promise<number>;
  /** Asks in the console for a line that is not shown. */
  readSecret?(prompt: string): Promise<string | null>;
  /** Shows a PNG picture, given in Base64. */
  showFigure?(path: string, png: string): void;
  files?: FileWatcher;
  /** Reads the stored files among `Script.files`. */
  reader?: ContentReader;
  /** Adds a sentence about the run's files, which is shown under its output. */
  note?(sentence: string): void;
  /** Hears what becomes of `Script.shell`. */
  noteShell?(report: ShellReport): void;
  /** Ends a runtime that can be interrupted, as `kill` and `timeout` do. */
  signal?: AbortSignal;
}

/** How a script reaches the network. */
export interface ScriptNetwork {
  /** Without it the network is off. */
  fetch?: typeof fetch;
  /** Await it before starting a request's time limit, which should not run while the user is asked. */
  awaitPermission?(url: string): Promise<void>;
}

export interface ScriptResult {
  exitCode: number;
  /** The working directory as the script left it. */
  files: FileTree;
  /** The folders that it left, for a script that was given a `system`. */
  folders?: string[];
  /** How many bytes of `Script.input` it read. */
  inputRead?: number;
}

/** An interpreter. A script that fails is a result with an exit code, not a rejection. */
export interface Runtime {
  run(script: Script, terminal: Terminal): Promise<ScriptResult>;
  /** Each run first loads the script's packages, and the runtime itself calls `setLoading(null)` after that. */
  loadsPackages?: boolean;
  /** Has the runtime call `poll` often, even in a loop that never yields. Scripts are slower until it is unset. */
  whileBusy?(poll: (() => void) | undefined): void;
}
