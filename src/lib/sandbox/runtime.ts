import type { Bytes } from '$lib/domain/files';

export type ScriptLanguage = 'python' | 'bash';

/** Contents by path, relative to the script's working directory. */
export type FileTree = Map<string, Bytes>;

export interface Script {
  /** The name that tracebacks and `$0` show. */
  path: string;
  code: string;
  args?: string[];
  files: FileTree;
}

/** The script's console. */
export interface Terminal {
  write(stream: 'stdout' | 'stderr', text: string): void;
  /** The next line, without its line end, or null at the end of input. */
  readLine(): Promise<string | null>;
}

export interface ScriptResult {
  exitCode: number;
  /** The working directory as the script left it. */
  files: FileTree;
}

/** An interpreter. A script that fails is a result with an exit code, not a rejection. */
export interface Runtime {
  run(script: Script, terminal: Terminal): Promise<ScriptResult>;
}
