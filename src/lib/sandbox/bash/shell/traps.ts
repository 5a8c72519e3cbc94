import { failure, parse, success, type ExecResult } from '../library';
import type { Shell } from './shell';
import { signalName, SIGNALS } from './signals';

/** In the order in which `trap -p` lists them. */
const CONDITIONS = [...SIGNALS, 'ERR', 'RETURN'];

/** The `trap` builtin and the handlers of one process. */
export class Traps {
  /** `set -E`: functions and subshells keep the ERR handler. */
  inheritErr: boolean;
  readonly handlers = new Map<string, string>();
  /** What `trap -p` shows. A subshell shows its parent's until it sets one, so that `saved=$(trap -p)` works. */
  private listed: ReadonlyMap<string, string>;
  private readonly running = new Set<string>();

  constructor(
    private readonly shell: Shell,
    parent?: Traps,
  ) {
    this.inheritErr = parent?.inheritErr ?? false;
    this.listed = parent?.listed ?? this.handlers;
    for (const [name, handler] of parent?.handlers ?? []) {
      if (handler === '' || (name === 'ERR' && this.inheritErr && !parent?.running.size))
        this.handlers.set(name, handler);
    }
  }

  set(args: string[]): ExecResult {
    const listing = args[0] === '-p';
    if (/^-[^-]/.test(args[0] ?? '') && !listing)
      return failure(`bash: trap: ${args[0]} is not supported`, 2);
    const words = args.slice(Number(listing)).filter((arg, index) => index > 0 || arg !== '--');
    const resets = words.length === 1 || /^\d+$/.test(words[0] ?? '');
    const [handler = '-', ...specs] = listing || resets ? ['-', ...words] : words;
    const names = specs.map(signalName).filter((name) => CONDITIONS.includes(name));
    const unknown = specs.find((spec) => !CONDITIONS.includes(signalName(spec)));
    const result = unknown === undefined ? success() : failure(`bash: trap: ${unknown}: unsupported signal`);
    if (listing || words.length === 0)
      return { ...result, stdout: this.list(specs.length > 0 ? names : CONDITIONS) };
    this.listed = this.handlers;
    for (const name of names) {
      if (handler === '-') this.handlers.delete(name);
      else this.handlers.set(name, handler);
    }
    return result;
  }

  has(name: string): boolean {
    return this.handlers.has(name);
  }

  /** Runs a handler with the result's status as `$?`, and gives the result back. */
  async fire(name: string, result: ExecResult): Promise<ExecResult> {
    const handler = this.handlers.get(name);
    if (!handler || this.running.has(name) || (name === 'ERR' && this.running.size > 0)) return result;
    const { state } = this.shell.ctx;
    state.lastExitCode = result.exitCode;
    state.env.set('?', String(result.exitCode));
    this.running.add(name);
    try {
      // The blank lines make $LINENO name the line that set the handler off.
      await this.shell.send(
        await this.shell.executeScript(parse('\n'.repeat(state.currentLine - 1) + handler)),
      );
      return result;
    } finally {
      this.running.delete(name);
    }
  }

  /** Runs the EXIT handler, which a process does only once. */
  fireExit(result: ExecResult): Promise<ExecResult> {
    return this.fire('EXIT', result).finally(() => this.handlers.delete('EXIT'));
  }

  async inFunction(run: () => Promise<ExecResult>): Promise<ExecResult> {
    const onError = this.inheritErr ? undefined : this.handlers.get('ERR');
    const onReturn = this.handlers.get('RETURN');
    if (onError) this.handlers.delete('ERR');
    try {
      const result = await run();
      return this.handlers.get('RETURN') === onReturn ? result : await this.fire('RETURN', result);
    } finally {
      if (onError && !this.has('ERR')) this.handlers.set('ERR', onError);
      if (!onReturn) this.handlers.delete('RETURN');
    }
  }

  private list(names: string[]): string {
    const line = (name: string): string => {
      const handler = this.listed.get(name)?.replaceAll("'", "'\\''");
      return handler === undefined
        ? ''
        : `trap -- '${handler}' ${SIGNALS.indexOf(name) > 0 ? 'SIG' : ''}${name}\n`;
    };
    return names.map(line).join('');
  }
}
