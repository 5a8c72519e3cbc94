import type { Bytes } from '$lib/base/bytes';
import type { GitResult } from '$lib/sandbox/git';

/** Its message is printed as it is. */
export class GitError extends Error {
  constructor(
    message: string,
    readonly exitCode = 128,
  ) {
    super(message);
  }
}

/** Collects what a subcommand prints and restores. */
export class Output {
  exitCode = 0;
  readonly restored: GitResult['restored'] = new Map();
  readonly #stdout: (string | Bytes)[] = [];
  #stderr = '';

  write(content: string | Bytes): void {
    this.#stdout.push(content);
  }

  lines(lines: string[], end = '\n'): void {
    this.write(lines.map((line) => line + end).join(''));
  }

  /** Says where Easel differs from Git. It goes to standard error, so standard output stays in Git's format. */
  hint(text: string): void {
    this.#stderr += `hint: ${text}\n`;
  }

  fail({ message, exitCode }: GitError): void {
    this.#stderr += `${message}\n`;
    this.exitCode = exitCode;
    this.restored.clear();
  }

  async result(): Promise<GitResult> {
    const stdout = new Uint8Array(await new Blob(this.#stdout).arrayBuffer());
    return { stdout, stderr: this.#stderr, exitCode: this.exitCode, restored: this.restored };
  }
}
