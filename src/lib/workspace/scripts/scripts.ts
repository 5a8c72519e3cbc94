import type { Readable, Unsubscribe } from '$lib/base/signal';
import type { ScriptLanguage } from '$lib/sandbox/languages';
import type { Settings } from '$lib/store/documents/settings';
import type { Store } from '$lib/store/store';
import type { Session, Sessions } from '../session';
import { Consoles, isRunning, type ConsoleCommand, type ConsoleState } from './consoles';
import type { FinishedRun } from './live-run';
import type { AgentResult, AgentScript, ScriptRunner, TypedCommand } from './runner';

/** The name of the console for a conversation's agent. A file's console is named by the file's id. */
export const AGENT_CONSOLE = 'agent';

/** Starts scripts, and gives access to their consoles in every tab. The sandbox is loaded on first use. */
export class Scripts {
  readonly #consoles: Consoles;
  readonly #loadRunner: () => Promise<ScriptRunner>;

  constructor(store: Store, settings: Settings, sessions: Sessions) {
    this.#consoles = new Consoles(store);
    let runner: ScriptRunner | undefined;
    this.#loadRunner = async () => {
      const { ScriptRunner } = await import('./runner');
      return (runner ??= new ScriptRunner(store, settings, sessions, this.#consoles));
    };
  }

  get running(): Readable<boolean> {
    return this.#consoles.running;
  }

  console(session: Session, name: string): Readable<ConsoleState | undefined> {
    return this.#consoles.state(keyOf(session, name));
  }

  send(session: Pick<Session, 'id'>, name: string, command: ConsoleCommand): void {
    this.#consoles.send(keyOf(session, name), command);
  }

  /** Claims a console to show a run on another device. Returns a function that publishes its state. */
  claimConsole(
    session: Session,
    name: string,
    onCommand: (command: ConsoleCommand) => void,
  ): (state: ConsoleState) => void {
    return this.#consoles.claim(keyOf(session, name), onCommand);
  }

  /** Clears a conversation's consoles, except those of scripts that are still running. */
  reset(session: Session): void {
    this.#consoles.forget(keyOf(session, ''));
  }

  /** Does nothing while the file is running. How the run goes is told in its console. */
  async runFile(session: Session, fileId: string, { skipScan = false } = {}): Promise<void> {
    const runner = await this.#loadRunner();
    if (isRunning(this.console(session, fileId).value)) return;
    await runner.runFile(keyOf(session, fileId), session.id, fileId, skipScan);
  }

  async runForAgent(session: Session, script: AgentScript, signal: AbortSignal): Promise<AgentResult> {
    return (await this.#loadRunner()).runForAgent(keyOf(session, AGENT_CONSOLE), session, script, signal);
  }

  /** Runs a command of the terminal with this console. Its worker is kept for the next, until `closeTerminal`. */
  async runTyped(session: Session, name: string, command: TypedCommand): Promise<FinishedRun> {
    return (await this.#loadRunner()).runTyped(keyOf(session, name), session.id, command);
  }

  async closeTerminal(session: Pick<Session, 'id'>, name: string): Promise<void> {
    (await this.#loadRunner()).terminals.closeNotebook(keyOf(session, name));
  }

  /** Keeps an interpreter for this language started, so that the next run begins at once. */
  holdSpare(language: ScriptLanguage): Unsubscribe {
    // A failure to load is reported by the first run.
    const held = this.#loadRunner().then(
      ({ sandbox }) => sandbox.holdSpare(language),
      () => undefined,
    );
    return () => void held.then((release) => release?.());
  }
}

function keyOf(session: Pick<Session, 'id'>, name: string): string {
  return `${session.id}/${name}`;
}
