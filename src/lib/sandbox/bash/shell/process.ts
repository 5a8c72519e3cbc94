import { isUnwinding, success, type ExecResult } from '../library';
import { Jobs } from './jobs';
import type { Shell } from './shell';
import { SIGNALS, statusAfter } from './signals';
import { Traps } from './traps';

/** Signals that do nothing unless they are trapped. */
const HARMLESS = new Set(['CHLD', 'CONT', 'URG', 'WINCH']);
/** Errors that end more than one process. */
const FATAL = new Set(['ExecutionLimitError', 'ExecutionAbortedError']);

/** The signal that has ended a process. `timeout` names none, and stands for TERM. */
export function endingSignal({ reason }: AbortSignal): string {
  return SIGNALS.includes(reason) ? reason : 'TERM';
}

/** A script, a job or a subshell, with its own traps, jobs and signals. */
export class Process {
  readonly traps: Traps;
  readonly jobs: Jobs;
  private readonly controller = new AbortController();
  /** The process that this one is waiting for. */
  private child: Process | undefined;
  /** Signals whose traps run once the present command has ended. */
  private readonly pending: string[] = [];
  private onSignal: ((name: string) => void) | undefined;
  private readonly endings: (() => Promise<unknown>)[] = [];

  constructor(
    private readonly shell: Shell,
    private readonly kind: 'script' | 'job' | 'subshell',
    private readonly parent?: Process,
  ) {
    this.traps = new Traps(shell, kind === 'script' ? undefined : parent?.traps);
    this.jobs = new Jobs(parent?.jobs);
  }

  /** The process that `$$` names. */
  get script(): Process {
    return this.kind === 'script' ? this : (this.parent?.script ?? this);
  }

  /** Runs to the end, with the EXIT trap and every job. `exit` ends only this. */
  async run(action: () => Promise<ExecResult>): Promise<ExecResult> {
    const { shell, parent, kind, controller } = this;
    const { state } = shell.ctx;
    const { descriptors, process } = shell;
    const outer = state.signal;
    if (kind !== 'subshell')
      state.signal = outer ? AbortSignal.any([outer, controller.signal]) : controller.signal;
    const { signal } = state;
    shell.process = this;
    if (parent && kind !== 'job') parent.child = this;
    const settle = async (work: Promise<ExecResult>): Promise<ExecResult> =>
      shell.send(await work.catch(exitStatus));
    try {
      let result = await settle(action());
      const ending = signal?.aborted ? endingSignal(signal) : undefined;
      if (ending) {
        state.signal = undefined;
        result = { ...success(), exitCode: statusAfter(ending) };
        this.jobs.killAll();
      }
      if (ending && ending !== 'KILL' && kind === 'script')
        result = await settle(this.traps.fire(ending, result));
      if (ending !== 'KILL') result = await settle(this.traps.fireExit(result));
      await this.jobs.waitForAll();
      for (const end of this.endings.reverse()) await end();
      return result;
    } finally {
      state.signal = outer;
      Object.assign(shell, { descriptors, process });
      if (parent?.child === this) parent.child = undefined;
    }
  }

  atEnd(ending: () => Promise<unknown>): void {
    this.endings.push(ending);
  }

  kill(name: string): void {
    // A job such as `( … ) &` or `bash script &` is the same process as what it starts.
    let target: Process | undefined = this as Process;
    while (this.kind === 'job' && target && !target.traps.has(name)) target = target.child;
    if (name !== 'KILL' && target?.traps.has(name)) {
      target.pending.push(name);
      target.onSignal?.(name);
    } else if (!HARMLESS.has(name)) this.controller.abort(name);
  }

  /** A trapped signal cuts `wait` short. */
  interruptible(work: Promise<ExecResult>): Promise<ExecResult> {
    return new Promise((resolve, reject) => {
      this.onSignal = (name) => resolve({ ...success(), exitCode: statusAfter(name) });
      work.then(resolve, reject);
    });
  }

  async runPendingTraps(result: ExecResult): Promise<void> {
    for (const name of this.pending.splice(0)) await this.traps.fire(name, result);
  }
}

function exitStatus(error: unknown): ExecResult {
  if (!isUnwinding(error) || FATAL.has(error.name)) throw error;
  // `break` and `continue` end a subshell with that error.
  const exitCode = error.exitCode ?? (error.name === 'SubshellExitError' ? 0 : 1);
  return { stdout: error.stdout, stderr: error.stderr, exitCode };
}
