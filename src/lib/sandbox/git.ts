/** The shell's `git` command is answered by the page, which has the repository's base. So no token enters the sandbox. */
import type { Bytes } from '$lib/base/bytes';

export interface GitRequest<Written = Bytes> {
  args: string[];
  /** The shell's working directory, as an absolute path. */
  cwd: string;
  /** What the run has changed so far, by path in the workspace. Null is a deletion. */
  changed: Map<string, Written | null>;
  /** `COLUMNS`, if it is exported. */
  columns?: number;
}

export interface GitResult {
  stdout: Bytes;
  stderr: string;
  exitCode: number;
  /** Files for the shell to write, by path in the workspace, as `git restore` asks. Null is a deletion. */
  restored: Map<string, Bytes | null>;
}
