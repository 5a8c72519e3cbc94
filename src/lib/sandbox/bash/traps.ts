import { ExitError, failure, isUnwinding, parse, success, type Ast, type ExecResult } from './library';
import type { Shell } from './shell';

const NUMBERS: Record<string, string> = { 0: 'EXIT', 1: 'HUP', 2: 'INT', 3: 'QUIT', 13: 'PIPE', 15: 'TERM' };
const KNOWN = /^(EXIT|ERR|RETURN|HUP|INT|QUIT|ABRT|PIPE|ALRM|TERM|USR[12]|CHLD|CONT|TSTP|WINCH|KILL|\d+)$/;
/** A failing compound command has already had its trap, at the command inside it that failed. */
const FAILS_ITSELF = new Set(['SimpleCommand', 'Subshell', 'ArithmeticCommand', 'ConditionalCommand']);

export function signalName(spec: string): string {
  return NUMBERS[spec] ?? spec.toUpperCase().replace(/^SIG/, '');
}

/** The `trap` builtin and the handlers of one process. */
export class Traps {
  /** `set -E`: functions and subshells keep the ERR handler. */
  inheritErr = false;
  private readonly handlers = new Map<string, string>();
  private running = false;

  constructor(private readonly shell: Shell) {}

  forSubshell(): Traps {
    const traps = new Traps(this.shell);
    const handler = this.handlers.get('ERR');
    traps.inheritErr = this.inheritErr;
    if (this.inheritErr && handler && !this.running) traps.handlers.set('ERR', handler);
    return traps;
  }

  set(args: string[]): ExecResult {
    const words = args[0] === '--' ? args.slice(1) : args;
    if (words.length === 0 || words[0] === '-p') return success(this.list(words.slice(1).map(signalName)));
    const [handler = '-', ...signals] = words.length === 1 ? ['-', ...words] : words;
    for (const name of signals.map(signalName)) {
      if (!KNOWN.test(name)) return failure(`bash: trap: ${name}: unsupported signal`);
      if (handler === '-') this.handlers.delete(name);
      else this.handlers.set(name, handler);
    }
    return success();
  }

  has(name: string): boolean {
    return this.handlers.has(name);
  }

  /** Runs a handler with the result's status as `$?`, and adds its output to the result. */
  async fire(name: string, result: ExecResult): Promise<ExecResult> {
    const handler = this.handlers.get(name);
    if (!handler || this.running) return result;
    const { state } = this.shell.ctx;
    state.lastExitCode = result.exitCode;
    state.env.set('?', String(result.exitCode));
    this.running = true;
    try {
      // The blank lines make $LINENO name the line that set the handler off.
      const own = await this.shell.executeScript(parse('\n'.repeat(state.currentLine - 1) + handler));
      return {
        stdout: result.stdout + own.stdout,
        stderr: result.stderr + own.stderr,
        exitCode: result.exitCode,
      };
    } catch (error) {
      if (!(error instanceof ExitError)) throw error;
      throw new ExitError(error.exitCode, result.stdout + error.stdout, result.stderr + error.stderr);
    } finally {
      this.running = false;
    }
  }

  async afterFailure({ commands }: Ast.PipelineNode, result: ExecResult): Promise<ExecResult> {
    return commands.length > 1 || FAILS_ITSELF.has(commands[0]?.type ?? '')
      ? this.fire('ERR', result)
      : result;
  }

  async untilExit(run: () => Promise<ExecResult>): Promise<ExecResult> {
    const result = await run().catch(exitStatus);
    return this.has('EXIT') ? this.fire('EXIT', this.shell.emit(result)).catch(exitStatus) : result;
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
    return [...this.handlers]
      .filter(([name]) => names.length === 0 || names.includes(name))
      .map(([name, handler]) => `trap -- '${handler.replaceAll("'", "'\\''")}' ${name}\n`)
      .join('');
  }
}

function exitStatus(error: unknown): ExecResult {
  if (!isUnwinding(error) || !['ExitError', 'ErrexitError', 'ReturnError'].includes(error.name)) throw error;
  return { stdout: error.stdout, stderr: error.stderr, exitCode: error.exitCode };
}
