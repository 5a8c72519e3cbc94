import { failure, success, type ExecResult } from '../library';
import type { Process } from './process';

interface Job {
  process: Process;
  status: Promise<number>;
  running: boolean;
  /** Whether a `wait` has reported it. Its status can still be asked for by its number. */
  reported: boolean;
}

/** Background jobs. They take turns on one thread. */
export class Jobs {
  private static lastPid = 1000;
  private readonly jobs = new Map<number, Job>();

  /** A subshell can list and signal the jobs of its parent, but not wait for them. */
  constructor(private readonly parent?: Jobs) {}

  static nextPid(): number {
    return ++Jobs.lastPid;
  }

  add(pid: number, process: Process, status: Promise<number>): void {
    const job: Job = {
      process,
      status: status.finally(() => (job.running = false)),
      running: true,
      reported: false,
    };
    this.jobs.set(pid, job);
  }

  running(): number[] {
    if (this.jobs.size === 0 && this.parent) return this.parent.running();
    return [...this.jobs].filter(([, job]) => job.running).map(([pid]) => pid);
  }

  async waitForAll(): Promise<ExecResult> {
    await this.waitFor(this.unreported());
    return success();
  }

  async wait(args: string[]): Promise<ExecResult> {
    if (args.length === 0) return this.waitForAll();
    const named = args.filter((arg) => arg !== '-n').map((spec) => this.pidOf(spec));
    if (args[0] !== '-n') return this.waitFor(named);
    const pids = named.length > 0 ? named : this.unreported();
    if (pids.length === 0) return { ...success(), exitCode: 127 };
    return this.waitFor([
      await Promise.race(pids.map(async (pid) => (await this.jobs.get(pid)?.status, pid))),
    ]);
  }

  /** The process of a running job, by its number or as `%1`. */
  find(spec: string): Process | undefined {
    const job = this.jobs.get(this.pidOf(spec));
    return job ? (job.running ? job.process : undefined) : this.parent?.find(spec);
  }

  killAll(): void {
    for (const { process } of this.jobs.values()) process.kill('KILL');
  }

  private unreported(): number[] {
    return [...this.jobs].filter(([, job]) => !job.reported).map(([pid]) => pid);
  }

  private pidOf(spec: string): number {
    if (!spec.startsWith('%')) return Number(spec);
    return this.unreported().at(/^%[%+]?$/.test(spec) ? -1 : Number(spec.slice(1)) - 1) ?? 0;
  }

  private async waitFor(pids: number[]): Promise<ExecResult> {
    let result = success();
    for (const pid of pids) {
      const job = this.jobs.get(pid);
      if (!job) result = failure(`${result.stderr}bash: wait: pid ${pid} is not a child of this shell`, 127);
      else {
        result = { ...result, exitCode: await job.status };
        job.reported = true;
      }
    }
    return result;
  }
}
