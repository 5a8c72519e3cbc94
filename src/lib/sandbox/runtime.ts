import type { Bytes } from '$lib/base/bytes';

/** Contents by path, relative to the script's working directory. */
export type FileTree = Map<string, Bytes>;

export interface Script {
  /** The name that tracebacks and `$0` show. */
  path: string;
  code: string;
  /** Python only: a module to run in place of `code`, as `-m` does. */
  module?: string;
  args?: string[];
  /** Python only: all of standard input. Without it the terminal is asked for each line. */
  input?: Bytes;
  /** Python only: the variables that the calling shell exports. */
  env?: Record<string, string>;
  files: FileTree;
  /**
   * Python only. A `cell` sees the variables of earlier runs and shows its last value.
   * A `file` starts with none, and leaves its own for later cells.
   */
  notebook?: 'cell' | 'file';
}

/** Follows the working directory during a run, so that a run that is cut short can offer its files. */
export interface FileWatcher {
  /** `read` gives the files as they stand, now or later, with the same array for a file that has not changed. */
  changed(read: () => FileTree): void;
  /** Reads a change that was put off, if its time has come. */
  poll(): void;
  /** Reads such a change at once. */
  flush(): void;
}

/** The script's console. */
export interface Terminal {
  write(stream: 'stdout' | 'stderr', text: string): void;
  /** The next line, without its line end, or null at the end of input. */
  readLine(): Promise<string | null>;
  /** Gives Python its input in place of `readLine`, where it may not be text. Empty at the end. */
  readBytes?(): Promise<Bytes>;
  /** Takes Python's standard output in place of `write`, where it may not be text. */
  writeBytes?(bytes: Bytes): void;
  /** Asked after each write to standard output. Gives 0 for Python to go on, or the status to exit with. */
  afterWrite?(): number | Promise<number>;
  /** Asks in the console for a line that is not shown. */
  readSecret?(prompt: string): Promise<string | null>;
  /** Shows a PNG picture, given in Base64. */
  showFigure?(path: string, png: string): void;
  files?: FileWatcher;
}

/** A script's way to the network. */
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
