import { messageOf } from '$lib/base/errors';
import { megabytes } from '../../../limits';
import { KEPT_BYTES, type SavedShell, type ShellReport } from '../../../saved-shell';
import { failure, isUnwinding, parse, success, type Ast, type ExecResult } from '../../library';
import { Process } from '../process';
import type { PromptHooks, Shell } from '../shell';
import { KeptEntries, parentOf } from './kept-entries';
import { namesIn, restoreState, saveState } from './lasting-state';
import { isUnfinished } from './unfinished';

/** A command's first steps are all reported. After that, reports take at most a twentieth of its time. */
const FREE_REPORTS = 20;
const PAUSE_PER_REPORT = 20;
const LEAST_PAUSE_MS = 50;

const FILES_DROPPED = `bash: Files outside the workspace last only if they can be read, and only up to ${megabytes(KEPT_BYTES.entries)}. Removed:`;
const STATE_DROPPED = `bash: Only ${megabytes(KEPT_BYTES.state)} of variables last until the next command, so the latest changes to them are lost`;

/** Runs a command that was typed in the terminal, in the state that the commands before it left. */
export class Prompt implements PromptHooks {
  #top: { shell: Shell; process: Process } | undefined;
  #exited = false;
  #steps = 0;
  #nextReportAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly code: string,
    private readonly saved: SavedShell,
  ) {}

  async run(shell: Shell): Promise<ExecResult> {
    const report = (changes: ShellReport): void => shell.host.terminal.noteShell?.(changes);
    if (isUnfinished(this.code)) {
      report({ outcome: 'unfinished' });
      return success();
    }

    report({});
    const { fs, state } = shell.ctx;
    const process = (shell.process = new Process(shell, 'script'));
    const kept = new KeptEntries(fs);
    restoreState(shell, this.saved);
    await kept.restore(this.saved.entries);
    // The folder may have lost its last file, or have been made by a command that was stopped.
    const { cwd } = this.saved;
    if (!(await fs.exists(cwd)) && kept.hasRoomFor(cwd)) await fs.mkdir(cwd, { recursive: true });
    await enter(shell, cwd);

    this.#top = { shell, process };
    let onExit: string | undefined;
    const result = await process.run(() =>
      this.#execute(shell).finally(() => {
        // The process ends with this command, but the shell that it stands for goes on.
        onExit = process.traps.handlers.get('EXIT');
        if (!this.#exited) process.traps.handlers.delete('EXIT');
      }),
    );
    this.#top = undefined;
    if (this.#exited) {
      report({ outcome: 'exit' });
      return result;
    }

    if (onExit !== undefined) process.traps.handlers.set('EXIT', onExit);
    await enter(shell, state.cwd);
    const { entries, dropped } = await kept.save();
    if (dropped.length > 0) shell.emit(failure(`${FILES_DROPPED} ${dropped.slice(0, 5).join(', ')}`));
    const lasting = saveState(shell, process, this.saved);
    if (!lasting) shell.emit(failure(STATE_DROPPED));
    const isComment = this.code.split('\n').every((line) => /^\s*(#|$)/.test(line));
    report({
      cwd: state.cwd,
      status: isComment ? this.saved.status : result.exitCode,
      entries,
      ...(lasting && { state: lasting, names: await namesIn(shell) }),
    });
    return result;
  }

  /** Call it before each command. It reports the folder and the variables, in case that command is stopped. */
  noteStep(): void {
    if (!this.#isAtTop() || this.#steps++ === 0) return;
    if (this.#steps <= FREE_REPORTS || performance.now() >= this.#nextReportAt) this.#reportState();
    else this.#timer ??= setTimeout(() => this.#reportState(), this.#nextReportAt - performance.now());
  }

  /** Call it on `exit`, which ends the terminal's shell unless a subshell or a script ran it. */
  noteExit(shell: Shell): void {
    this.#exited ||= shell.process === this.#top?.process;
  }

  /** The `history` builtin. As in Bash, a script has no history, so it can neither read nor clear the user's. */
  history({ host, process }: Shell, [option]: string[]): ExecResult {
    if (process.script !== this.#top?.process) return success();
    if (option === '-c') {
      host.terminal.noteShell?.({ history: [] });
      return success();
    }
    if (!/^\d*$/.test(option ?? '')) return failure('bash: history: only -c and a number are supported', 2);
    const lines = (this.saved.history ?? []).map(
      (line, index) => `${String(index + 1).padStart(5)}  ${line}\n`,
    );
    return success(lines.slice(option ? Math.max(0, lines.length - Number(option)) : 0).join(''));
  }

  async #execute(shell: Shell): Promise<ExecResult> {
    const watched = (node: Ast.StatementNode): Ast.StatementNode =>
      shell.statement(() =>
        shell.executeStatement(node).catch((error: unknown) => {
          // Of all errors, only that of `set -e` ends an interactive shell.
          this.#exited ||= isUnwinding(error) && error.name === 'ErrexitError';
          throw error;
        }),
      );
    try {
      const { statements } = parse(this.code);
      // The library would first run what comes before a stray `)` or `}`.
      const stray = statements.find(({ deferredError }) => deferredError)?.deferredError;
      if (stray) return failure(`bash: ${stray.message}`, 2);
      return await shell.executeScript({ type: 'Script', statements: statements.map(watched) });
    } catch (error) {
      if (isUnwinding(error)) {
        const { stdout, stderr, exitCode = 1 } = error;
        return { stdout, stderr, exitCode };
      }
      const isSyntax = error instanceof Error && /^(ParseException|LexerError)$/.test(error.name);
      const message = messageOf(error).replace(/^Parse error at \S+ (syntax error )?/, '');
      return isSyntax ? failure(`bash: syntax error: ${message}`, 2) : failure(`bash: ${message}`);
    }
  }

  /** Elsewhere the state holds what must not last, such as a function's local variables. */
  #isAtTop(): boolean {
    if (!this.#top) return false;
    const { shell, process } = this.#top;
    const { callDepth, sourceDepth, tempEnvBindings, tempExportedVars } = shell.ctx.state;
    return (
      shell.process === process &&
      !(callDepth || sourceDepth || tempEnvBindings?.length || tempExportedVars?.size)
    );
  }

  #reportState(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#top || !this.#isAtTop()) return;
    const { shell, process } = this.#top;
    const start = performance.now();
    const state = saveState(shell, process, this.saved);
    shell.host.terminal.noteShell?.({ cwd: shell.ctx.state.cwd, ...(state && { state }) });
    const now = performance.now();
    this.#nextReportAt = now + Math.max(LEAST_PAUSE_MS, (now - start) * PAUSE_PER_REPORT);
  }
}

/** Makes a folder the current one. If it is gone, the nearest above it is taken. */
async function enter(shell: Shell, wanted: string): Promise<void> {
  const { fs, state } = shell.ctx;
  let folder = wanted;
  while (folder !== '/' && !(await fs.stat(folder).catch(() => undefined))?.isDirectory)
    folder = parentOf(folder);
  if (folder !== wanted) shell.emit(failure(`bash: ${wanted} is gone, so the folder is now ${folder}`));
  if (folder !== state.cwd) state.env.set('PWD', (state.cwd = folder));
}
