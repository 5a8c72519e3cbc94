import type { App } from '$lib/app';
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { Signal } from '$lib/base/signal';
import { temporaryHosts } from '$lib/domain/host-gate';
import { NO_OUTPUT, type Output } from '$lib/sandbox/output';
import { STARTING } from '$lib/sandbox/run/execution-state';
import type { SavedShell, ShellReport } from '$lib/sandbox/saved-shell';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { isRunning, type ConsoleCommand, type ConsoleState } from '$lib/workspace/scripts/consoles';
import type { FinishedRun } from '$lib/workspace/scripts/live-run';
import type { Session } from '$lib/workspace/session';
import { resolvePath, WORKSPACE } from '$lib/sandbox/resolve-path';
import { History } from './history';
import { outputSince, withBlock, type Block } from './scrollback';
import { shellReportSchema } from './shell-report';

/** `$?` after Ctrl+C, and after a time limit or a crash. */
const INTERRUPTED = 130;
const KILLED = 137;
/** A worker that has been idle for this long is closed. That loses nothing, as the page has the shell's state. */
const IDLE_MS = 10 * 60_000;

export interface TerminalState {
  blocks: Block[];
  shell: SavedShell;
  /** The lines so far of an unfinished command. */
  unfinished?: string;
  /** What was entered and has not been read yet. Null is Ctrl+D. */
  queued: (string | null)[];
  /** The command under way. */
  run?: ConsoleState;
}

/** The command under way, from the moment that it leaves the queue. */
interface Job {
  block: Block;
  stopped?: boolean;
  remembered?: boolean;
  outcome?: ShellReport['outcome'];
  ranPython?: boolean;
  /** Its output when the screen was last cleared. */
  cleared?: Output;
}

/**
 * One conversation's terminal in this tab. Each command is a run on the workspace as it is then, and gets the shell's
 * state from here. As in any terminal, what is entered goes to whoever reads next: the command under way, or the shell.
 */
export class Terminal {
  readonly state: Signal<TerminalState>;
  readonly history: History;
  /** The screen's width in characters, which becomes `COLUMNS`. */
  columns: number | undefined;
  /** The name of its console. No other tab knows it. */
  readonly #name = `terminal-${newId()}`;
  /** The hosts that every command may reach, until the shell ends. */
  readonly #hosts = new Set<string>();
  /** Holding the session itself would keep its documents in memory. */
  readonly #conversation: Pick<Session, 'id'>;
  #work = Promise.resolve();
  #job: Job | undefined;
  #lastId = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly app: Pick<App, 'store' | 'sessions' | 'scripts'>,
    session: Session,
  ) {
    this.#conversation = { id: session.id };
    this.state = new Signal<TerminalState>({ blocks: [], shell: newShell(session), queued: [] });
    this.history = new History(app.store, conversationDoc(session.id));
  }

  /** Starts the worker ahead of the next command. Resolves once all that was entered has been run. */
  prepare(): Promise<void> {
    return this.#then(async (session) => {
      await this.history.load();
      // Until the first command, the terminal follows a repository that is opened meanwhile.
      if (this.#lastId === 0) this.#update({ shell: newShell(session) });
      if (this.state.value.queued.length === 0) await this.#execute(session);
    });
  }

  /** Takes a line or several, or null for Ctrl+D. Resolves once all that was entered has been run. */
  enter(text: string | null): Promise<void> {
    this.history.rewind();
    this.#update({ queued: [...this.state.value.queued, text && text.replace(/\r\n?/g, '\n')] });
    this.#feed();
    return this.#then((session) => this.#runNext(session));
  }

  /** Ctrl+C. `typed` is what the field held. */
  interrupt(typed = ''): void {
    const { shell, unfinished } = this.state.value;
    this.history.rewind();
    this.#update({ queued: [], unfinished: undefined });
    if (this.#job) {
      this.#job.stopped = true;
      return this.send({ type: 'stop' });
    }
    this.#show(this.#newBlock(`${unfinished === undefined ? '' : `${unfinished}\n`}${typed}^C`));
    this.#update({ shell: { ...shell, status: INTERRUPTED } });
  }

  clear(): void {
    if (this.#job) this.#job.cleared = this.state.value.run?.output;
    this.#update({ blocks: [] });
  }

  /** Answers the question about a host. `lasting` allows it for later commands too. */
  answerNetwork(host: string, allowed: boolean, lasting = false): void {
    if (allowed && lasting) this.#hosts.add(host);
    this.send({ type: 'network', host, allowed });
  }

  send(command: ConsoleCommand): void {
    this.app.scripts.send(this.#conversation, this.#name, command);
  }

  /** Stops the command, if there is one, and ends the worker. */
  close(): void {
    // The history of a deleted conversation must not be written again.
    if (this.#job) this.#job.remembered = true;
    this.interrupt();
    void this.app.scripts.closeTerminal(this.#conversation, this.#name);
  }

  /** Does one job at a time. Its own handle keeps the files open while the user reads another conversation. */
  #then(job: (session: Session) => Promise<void>): Promise<void> {
    const done = this.#work.then(() =>
      withHandle(this.app.sessions.open(this.#conversation.id), (session) =>
        session.deleted.value ? Promise.resolve() : job(session),
      ),
    );
    this.#work = done.catch(() => undefined);
    return done;
  }

  async #runNext(session: Session): Promise<void> {
    const { queued, unfinished, shell } = this.state.value;
    const [line, ...rest] = queued;
    if (line === undefined) return;
    this.#update({ queued: rest, unfinished: undefined });
    const code = unfinished === undefined ? (line ?? 'exit') : `${unfinished}\n${line ?? '^D'}`;
    if (code.trim() === '') return this.#show(this.#newBlock(''));
    if (line === null && unfinished !== undefined) {
      const chunks = [{ kind: 'stderr', text: 'bash: syntax error: unexpected end of file\n' } as const];
      this.#show({ ...this.#newBlock(code), output: { chunks, truncated: false } });
      return this.#update({ shell: { ...shell, status: 2 } });
    }

    session.conversation.begin();
    const job: Job = { block: this.#newBlock(code), remembered: line === null };
    this.#job = job;
    this.#follow(job, { ...STARTING, startedAt: Date.now() });
    const run = await this.#execute(session, job).finally(() => {
      this.#job = undefined;
      this.#update({ run: undefined });
    });
    // An alias or a function of that name must not keep the user in a shell that they no longer trust.
    const isLeaving = code.trim() === 'exit';
    const outcome = isLeaving ? 'exit' : job.outcome;
    if (outcome === 'unfinished' && !job.stopped) {
      const blocks = this.state.value.blocks.filter(({ id }) => id !== job.block.id);
      return this.#update({ blocks, unfinished: code });
    }
    this.#remember(job);
    job.block.exited = outcome === 'exit';
    this.#showRun(job, run);
    if (outcome === 'exit') {
      this.#hosts.clear();
      // What was typed ahead was meant for the old shell's folder and variables.
      this.#update({ shell: newShell(session), ...(!isLeaving && { queued: [] }) });
      await this.app.scripts.closeTerminal(session, this.#name);
    } else if (run.end.cause !== 'exit') {
      const status = run.end.cause === 'stopped' ? INTERRUPTED : KILLED;
      this.#update({ shell: { ...this.state.value.shell, status } });
    }
    if (outcome === 'exit' || run.end.cause === 'stopped') void this.prepare();
  }

  /** Runs a command, or nothing, and takes over the state that the shell reports. */
  async #execute(session: Session, job?: Job): Promise<FinishedRun> {
    const { scripts } = this.app;
    const code = job?.block.code ?? '';
    const history = await this.history.listFor(code);
    clearTimeout(this.#idleTimer);
    const stops = [
      session.deleted.subscribe((deleted) => deleted && this.close()),
      scripts
        .console(session, this.#name)
        .subscribe((run) => job && run && isRunning(run) && this.#follow(job, run)),
    ];
    try {
      return await scripts.runTyped(session, this.#name, {
        code,
        shell: { ...this.state.value.shell, names: undefined, history, columns: this.columns },
        hosts: temporaryHosts(new Set(this.#hosts)),
        ranPython: () => job?.ranPython === true,
        noteShell: (report) => this.#noteShell(shellReportSchema.parse(report), job),
      });
    } finally {
      for (const stop of stops) stop();
      this.#idleTimer = setTimeout(() => void scripts.closeTerminal(this.#conversation, this.#name), IDLE_MS);
    }
  }

  #noteShell({ outcome, ranPython, history, ...changes }: ShellReport, job?: Job): void {
    this.#update({ shell: { ...this.state.value.shell, ...changes } });
    if (!job) return;
    job.outcome ??= outcome;
    job.ranPython ||= ranPython;
    this.#remember(job);
    if (history) this.history.clear();
  }

  /** A command enters the history once it is known to be whole, so a reload while it runs does not lose it. */
  #remember(job: Job): void {
    if (job.remembered || job.outcome === 'unfinished') return;
    job.remembered = true;
    this.history.add(job.block.code?.replace(/\n+$/, '') ?? '');
  }

  #follow(job: Job, run: ConsoleState): void {
    this.#update({ run });
    this.#showRun(job, run);
    // The run is still in the middle of its own change.
    queueMicrotask(() => (job.stopped ? this.send({ type: 'stop' }) : this.#feed()));
  }

  #showRun({ block, cleared }: Job, { output, end, changes, notes }: ConsoleState): void {
    const shown = cleared ? { code: undefined, output: outputSince(output, cleared) } : { output };
    this.#show({ ...block, ...shown, end, changes, notes });
  }

  /** Gives the command one line, if it waits for one. */
  #feed(): void {
    const { run, queued } = this.state.value;
    const [text, ...rest] = queued;
    if (run?.input !== 'waiting' || text === undefined) return;
    const [line = null, ...more] = text?.split('\n') ?? [];
    this.#update({
      run: { ...run, input: 'open' },
      queued: more.length > 0 ? [more.join('\n'), ...rest] : rest,
    });
    this.send({ type: 'input', text: line });
  }

  #newBlock(code: string): Block {
    return { id: ++this.#lastId, cwd: this.state.value.shell.cwd, code, output: NO_OUTPUT };
  }

  #show(block: Block): void {
    this.#update({ blocks: withBlock(this.state.value.blocks, block) });
  }

  #update(change: Partial<TerminalState>): void {
    this.state.set({ ...this.state.value, ...change });
  }
}

function newShell({ workspace }: Session): SavedShell {
  return { cwd: resolvePath(WORKSPACE, workingTreeOf(workspace)?.prefix ?? ''), status: 0 };
}
