import { failure, isUnwinding, success, type ExecResult } from './library';

interface Job {
  controller: AbortController;
  result: Promise<ExecResult>;
  running: boolean;
}

const TERMINATED = 143;

/** Background jobs. They take turns on one thread, so they overlap only while they wait. */
export class Jobs {
  private static lastPid = 1000;
  private readonly jobs = new Map<number, Job>();

  /** A subshell can list and signal the jobs of its parent, but not wait for them. */
  constructor(private readonly parent?: Jobs) {}

  static nextPid(): number {
    return ++Jobs.lastPid;
  }

  add(pid: number, controller: AbortController, work: Promise<ExecResult>): void {
    const result = work
      .catch((error: unknown) =>
        controller.signal.aborted
          ? { ...success(isUnwinding(error) ? error.stdout : ''), exitCode: TERMINATED }
          : failure(`bash: ${error instanceof Error ? error.message : String(error)}`),
      )
      .finally(() => (job.running = false));
    const job: Job = { controller, result, running: true };
    this.jobs.set(pid, job);
  }

  running(): number[] {
    if (this.jobs.size === 0 && this.parent) return this.parent.running();
    return [...this.jobs].filter(([, job]) => job.running).map(([pid]) => pid);
  }

  async waitForAll(): Promise<ExecResult> {
    return { ...(await this.waitFor([...this.jobs.keys()])), exitCode: 0 };
  }

  async wait(args: string[]): Promise<ExecResult> {
    if (args.length === 0) return this.waitForAll();
    if (args[0] !== '-n') return this.waitFor(args.map((spec) => this.pidOf(spec)));
    if (this.jobs.size === 0) return { ...success(), exitCode: 127 };
    const first = await Promise.race([...this.jobs].map(([pid, job]) => job.result.then(() => pid)));
    return this.waitFor([first]);
  }

  /** Signal 0 only asks whether the job runs; any other ends it. */
  kill(spec: string, signal: string): ExecResult {
    const job = this.jobs.get(this.pidOf(spec));
    if (!job && this.parent) return this.parent.kill(spec, signal);
    if (!job?.running) return failure(`bash: kill: (${spec}) - No such process`);
    if (signal !== '0') job.controller.abort();
    return success();
  }

  private pidOf(spec: string): number {
    return spec.startsWith('%') ? ([...this.jobs.keys()][Number(spec.slice(1)) - 1] ?? 0) : Number(spec);
  }

  private async waitFor(pids: number[]): Promise<ExecResult> {
    const all = success();
    for (const pid of pids) {
      const result = await (this.jobs.get(pid)?.result ??
        failure(`bash: wait: pid ${pid} is not a child of this shell`, 127));
      this.jobs.delete(pid);
      all.stdout += result.stdout;
      all.stderr += result.stderr;
      all.exitCode = result.exitCode;
    }
    return all;
  }
}
