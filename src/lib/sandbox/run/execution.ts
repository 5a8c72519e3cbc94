import { messageOf } from '$lib/base/errors';
import { Signal } from '$lib/base/signal';
import { HostGate, temporaryHosts, type AllowedHosts } from '$lib/domain/host-gate';
import { limitChanges, type FileChanges, type FileReport } from '../changes';
import type { Content, ContentSource, Row } from '../contents';
import { deferred, type Deferred } from '../deferred';
import type { Hosts, NetworkLink } from '../frame/network';
import type { GitRequest, GitResult } from '../git';
import { scriptLanguageName, type ScriptLanguage } from '../languages';
import { OUT_OF_MEMORY } from '../memory';
import { appendOutput, type Output } from '../output';
import type { Script } from '../runtime';
import type { HttpRequest, HttpResponse } from '../http';
import { STARTING, type RunEnd, type ExecutionState } from './execution-state';
import type { Interpreter, RunListener } from './interpreter';
import {
  fileReportSchema,
  gitRequestSchema,
  outputSchema,
  reportSchema,
  requestSchema,
} from './message-schemas';
import { Watchdog, type TimeLimits } from './watchdog';

/** What a run may ask about the workspace that it was started on. */
export interface RunFiles {
  /** As in `ContentSource`. `onDownload` says what is being waited for, if the file has to come from another host. */
  readRows(path: string, signal: AbortSignal, onDownload: (what: string) => void): Promise<Map<string, Row>>;
  readPack: ContentSource['readPack'];
  git(request: GitRequest<Content>): Promise<GitResult>;
}

export type NetworkRule = 'allow' | 'ask' | { refuse: string };

export interface RunRequest {
  language: ScriptLanguage;
  script: Script;
  files: RunFiles;
  limits: TimeLimits;
  packageAddress: string;
  /** The whole input. Without it the user is asked for each line. */
  stdin?: string;
  /** Called for each request: allow any host, ask about a host that is not among `hosts`, or refuse with a reason. */
  network(): NetworkRule | Promise<NetworkRule>;
  hosts?: AllowedHosts;
  /** Asks the user about a host. Without it the console asks, and replies through `answerNetwork`. */
  askAbout?(host: string): Promise<boolean>;
  /** Hears what becomes of `script.shell`. The report is the worker's, so it must be checked. */
  noteShell?: (report: unknown) => void;
}

export interface RunOutcome extends FileChanges {
  end: RunEnd;
  /** The memory that its interpreter still holds. */
  heldBytes?: number;
}

/** One run of a script, with its console state, its time limits and its network permissions. */
export class Execution {
  readonly state = new Signal<ExecutionState>(STARTING);
  /** Never rejects. A run that did not end by itself has the changes that its worker last reported. */
  readonly outcome: Promise<RunOutcome>;

  readonly #request: RunRequest;
  readonly #interpreter: Pick<Interpreter, 'run' | 'close'>;
  readonly #link: Pick<NetworkLink, 'request' | 'close'>;
  readonly #watchdog: Watchdog;
  readonly #gate: HostGate;
  readonly #downloads = new AbortController();
  readonly #ended = deferred<RunOutcome>();
  /** Lines typed and not yet read, the next one last. */
  #lines: string[] = [];
  #changes: FileChanges = { changed: new Map(), refused: [] };
  #inputEnded = false;
  #typed = deferred();
  #permission: Deferred<boolean> | undefined;

  constructor(
    request: RunRequest,
    interpreter: Pick<Interpreter, 'run' | 'close'>,
    link: Pick<NetworkLink, 'request' | 'close'>,
  ) {
    this.#request = request;
    this.#interpreter = interpreter;
    this.#link = link;
    this.#gate = new HostGate(request.hosts ?? temporaryHosts(new Set()), (host) => this.#askAbout(host));
    this.#watchdog = new Watchdog(request.limits, (cause) =>
      this.#abort(cause, limitMessage(cause, request.limits)),
    );
    this.outcome = this.#ended.promise;
    if (request.stdin) this.sendInput(request.stdin.replace(/\r?\n$/, ''));
    this.#inputEnded = request.stdin !== undefined;
    this.#update({ loading: { what: scriptLanguageName(request.language), bytes: 0 } });
    this.#run().catch((error: unknown) => this.#abort('failed', messageOf(error)));
  }

  /**
   * Sends one or more lines, or null to end the input. If `after` is given and differs from `answers`, the input is
   * dropped as late.
   */
  sendInput(text: string | null, after?: number): void {
    if (this.#inputEnded) return;
    this.#watchdog.noteActivity();
    const { answers = 0, secret } = this.state.value;
    if (after !== undefined && after !== answers)
      return this.#update({ lateAnswer: text === null ? undefined : secret ? '•••' : text });
    const input = this.state.value.input === 'waiting' ? 'open' : this.state.value.input;
    this.#update({ answers: answers + 1, lateAnswer: undefined, input });
    if (text === null) {
      this.#inputEnded = true;
      this.#update({ input: 'closed' });
    } else this.#lines = [...text.split(/\r?\n/).reverse(), ...this.#lines];
    this.#typed.resolve();
    this.#typed = deferred();
  }

  noteKeystroke(): void {
    this.#watchdog.noteActivity();
  }

  /** An answer that comes late or twice names a host that is no longer in question, and is dropped. */
  answerNetwork(host: string, allowed: boolean): void {
    if (host === this.state.value.networkQuestion) this.#permission?.resolve(allowed);
  }

  stop(): void {
    this.#abort('stopped', 'Stopped.');
  }

  async #run(): Promise<void> {
    const listener: RunListener = {
      packageAddress: this.#request.packageAddress,
      write: (output) => this.#write(outputSchema.parse(output)),
      readLine: (secret) => this.#readLine(secret === true),
      request: (request) => this.#send(requestSchema.parse(request)),
      awaitPermission: async (url) => void (await this.#permit(String(url)).catch(() => undefined)),
      readRows: ({ path }) => this.#readRows(String(path)),
      readPack: (form, extent) => this.#request.files.readPack(form, extent),
      git: (request) => this.#request.files.git(gitRequestSchema.parse(request)),
      noteFiles: (report) => this.#noteFiles(fileReportSchema.parse(report)),
      noteShell: (report) => this.#request.noteShell?.(report),
      noteReplay: () => this.#update({ replayed: true }),
      setLoading: (what) =>
        this.#update({ loading: what ? { what: String(what).slice(0, 200), bytes: 0 } : undefined }),
      noteDownload: (added) => {
        const { loading } = this.state.value;
        if (loading) this.#update({ loading: { ...loading, bytes: loading.bytes + added } });
        this.#watchdog.noteActivity();
      },
    };
    const { language, script } = this.#request;
    const { exitCode, memory, changed, refused } = reportSchema.parse(
      await this.#interpreter.run(language, script, listener),
    );
    const outOfMemory = memory?.exhausted;
    // A heap never shrinks, so only closing its worker gives the memory back.
    if (outOfMemory) this.#interpreter.close();
    this.#end(
      { cause: 'exit', exitCode, message: `Exited with status ${exitCode}.`, outOfMemory },
      {
        ...limitChanges({ changed, refused: outOfMemory ? [OUT_OF_MEMORY, ...refused] : refused }),
        heldBytes: memory?.bytes,
      },
    );
  }

  #write(added: Output): void {
    if (added.chunks.length === 0) return;
    this.#watchdog.noteActivity();
    this.#update({ output: appendOutput(this.state.value.output, added) });
  }

  #noteFiles({ changed, reverted, refused }: FileReport): void {
    const all = new Map([...this.#changes.changed, ...changed]);
    for (const path of reverted) all.delete(path);
    this.#changes = limitChanges({ changed: all, refused });
  }

  async #readRows(path: string): Promise<Map<string, Row>> {
    let loading: ExecutionState['loading'];
    try {
      return await this.#request.files.readRows(path, this.#downloads.signal, (what) => {
        loading = { what, bytes: 0 };
        this.#update({ loading });
      });
    } finally {
      if (loading && loading === this.state.value.loading) this.#update({ loading: undefined });
    }
  }

  async #readLine(secret: boolean): Promise<string | null> {
    while (this.#lines.length === 0 && !this.#inputEnded) {
      this.#update({ input: 'waiting', secret });
      await this.#typed.promise;
    }
    const line = this.#lines.pop() ?? null;
    if (this.#request.stdin !== undefined) return line;
    const text = `${secret ? '' : line}\n`;
    if (line !== null) this.#write({ chunks: [{ kind: 'input', text }], truncated: false });
    this.#update({ input: this.#inputEnded ? 'closed' : 'open', secret: false });
    return line;
  }

  async #send(request: HttpRequest): Promise<HttpResponse> {
    const hosts = await this.#permit(request.url);
    if (this.state.value.end) throw new Error('The run has ended.');
    return this.#link.request(request, hosts);
  }

  /**
   * Checks a request, asking the user if need be. Returns the hosts that it may be redirected to, or throws if it is
   * blocked.
   */
  async #permit(url: string): Promise<Hosts> {
    const { protocol, host } = new URL(url);
    if (protocol !== 'http:' && protocol !== 'https:')
      throw new Error('Scripts can use only http and https.');
    const blocked = (reason: string): Error => new Error(`The request to ${host} was blocked. ${reason}`);
    if ((await this.#request.network()) === 'ask' && !(await this.#gate.admits(host)))
      throw blocked(`Access to ${host} was denied for this run.`);
    // The network may have been switched off while the user was asked.
    const rule = await this.#request.network();
    if (typeof rule === 'object') throw blocked(rule.refuse);
    return rule === 'allow' ? 'any' : this.#gate.hosts();
  }

  async #askAbout(host: string): Promise<boolean> {
    if ((await this.#request.network()) !== 'ask' || this.state.value.end) return false;
    this.#permission = deferred();
    this.#update({ networkQuestion: host });
    try {
      return await (this.#request.askAbout?.(host) ?? this.#permission.promise);
    } finally {
      this.#update({ networkQuestion: undefined });
    }
  }

  #update(change: Partial<ExecutionState>): void {
    if (this.state.value.end) return;
    const state = { ...this.state.value, ...change };
    if (state.loading || state.networkQuestion || state.end) this.#watchdog.pause();
    else this.#watchdog.resume();
    this.state.set(state);
  }

  #abort(cause: RunEnd['cause'], message: string): void {
    if (this.state.value.end) return;
    this.#interpreter.close();
    this.#end({ cause, message }, this.#changes);
  }

  #end(how: Omit<RunEnd, 'ms'>, changes: Omit<RunOutcome, 'end'>): void {
    this.#watchdog.pause();
    this.#link.close();
    this.#downloads.abort();
    const end = { ...how, ms: this.#watchdog.elapsedMs };
    this.#update({ end, loading: undefined, networkQuestion: undefined, input: 'closed' });
    this.#ended.resolve({ end, ...changes });
  }
}

function limitMessage(limit: 'idle' | 'total', { idleSeconds, totalSeconds }: TimeLimits): string {
  return limit === 'idle'
    ? `Stopped after ${inWords(idleSeconds)} with no output and no input.`
    : `Stopped after ${inWords(totalSeconds)}, the limit for one run.`;
}

function inWords(seconds: number): string {
  if (seconds > 60 && seconds % 60 === 0) return `${seconds / 60} minutes`;
  return seconds === 1 ? '1 second' : `${seconds} seconds`;
}
