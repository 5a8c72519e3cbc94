import { Queue } from '$lib/base/async';

/** The hosts that one subject may reach. A host is written as in `URL.host`, with its port if it has one. */
export interface AllowedHosts {
  /** Read for each request, so that a host which is taken back closes at once. */
  list(): Promise<string[]>;
  add(host: string): Promise<void>;
}

/** Hosts that last only as long as this object, as those of one approved call do. */
export function temporaryHosts(hosts: Set<string>): AllowedHosts {
  return {
    list: () => Promise.resolve([...hosts]),
    add: (host) => Promise.resolve(void hosts.add(host)),
  };
}

/**
 * Decides which hosts one job, such as a run of a script, may reach. It asks about each new host, one question at a time,
 * and requests to hosts that are already allowed do not wait for the answer. A refusal holds for the rest of the job.
 *
 * It sees only the first address of a request. Send with `sandbox/frame/network.ts`, which holds redirects to `hosts()`.
 */
export class HostGate {
  readonly #questions = new Queue();
  /** Open questions and refusals. An allowed host leaves this, since it can be taken back. */
  readonly #answers = new Map<string, Promise<boolean>>();
  /** Allowed by the user, but storing that failed. */
  readonly #unsaved = new Set<string>();

  constructor(
    private readonly allowed: AllowedHosts,
    private readonly ask: (host: string) => Promise<boolean>,
  ) {}

  async hosts(): Promise<string[]> {
    return [...(await this.allowed.list()), ...this.#unsaved];
  }

  async admits(host: string): Promise<boolean> {
    if (!this.#answers.has(host) && (await this.hosts()).includes(host)) return true;
    const answer = this.#answers.get(host) ?? this.#questions.run(() => this.#decide(host));
    this.#answers.set(host, answer);
    return answer;
  }

  async #decide(host: string): Promise<boolean> {
    if (!(await this.ask(host))) return false;
    await this.allowed.add(host).catch(() => this.#unsaved.add(host));
    this.#answers.delete(host);
    return true;
  }
}
