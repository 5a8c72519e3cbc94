import { throttle } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import type { Finding } from '$lib/sandbox/languages/scanner';
import type { Execution, RunOutcome } from '$lib/sandbox/run/execution';
import { STARTING, type RunEnd, type ExecutionState } from '$lib/sandbox/run/execution-state';
import type { ConsoleCommand, Consoles, ConsoleState } from './consoles';

/** The delay from the first change after a redraw to the next redraw. The page stays responsive however slow drawing is. */
const REDRAW_MS = 80;

export type FinishedRun = ConsoleState & { end: RunEnd };

/** A run in the tab that owns it, from reading the workspace until its files are saved. */
export class LiveRun {
  readonly #startedAt = Date.now();
  readonly #publish: (state?: ConsoleState) => void;
  #execution: Execution | undefined;
  #stopped = false;

  constructor(consoles: Consoles, key: string) {
    this.#publish = consoles.claim(key, (command) => this.#handleCommand(command));
    this.#show(STARTING);
  }

  stop(): void {
    this.#stopped = true;
    this.#execution?.stop();
  }

  block(finding: Finding): void {
    this.#show({ ...STARTING, finding });
  }

  fail(error: unknown): FinishedRun {
    return this.#show({ ...STARTING, end: { cause: 'failed', message: messageOf(error), ms: 0 } });
  }

  clear(): void {
    this.#publish(undefined);
  }

  async follow(
    execution: Execution,
    save: (outcome: RunOutcome) => Promise<Partial<ConsoleState>>,
  ): Promise<FinishedRun> {
    this.#execution = execution;
    if (this.#stopped) execution.stop();

    let shown: ExecutionState = STARTING;
    const redraw = (): void => {
      later.cancel();
      shown = execution.state.value;
      // The end is shown only once the files are saved.
      this.#show({ ...shown, end: undefined });
    };
    const later = throttle(REDRAW_MS, redraw);
    execution.state.subscribe(({ input, networkQuestion, output }) => {
      // A hidden tab's timers are slow, and a question should not wait for them. Nor should the first output.
      const urgent =
        input === 'waiting' ||
        networkQuestion !== shown.networkQuestion ||
        (shown.output.chunks.length === 0 && output.chunks.length > 0);
      if (urgent) redraw();
      else later.schedule();
    });

    const outcome = await execution.outcome;
    // The console keeps this object alive, so drop the execution, which holds the contents of the changed files.
    this.#execution = undefined;
    const saved = await save(outcome);
    later.cancel();
    return this.#show({ ...execution.state.value, ...saved, end: outcome.end });
  }

  #show<State extends Omit<ConsoleState, 'startedAt'>>(state: State): State & ConsoleState {
    const stamped = { ...state, startedAt: this.#startedAt };
    this.#publish(stamped);
    return stamped;
  }

  #handleCommand(command: ConsoleCommand): void {
    if (command.type === 'stop') this.stop();
    else if (command.type === 'input') this.#execution?.sendInput(command.text, command.after);
    else if (command.type === 'keystroke') this.#execution?.noteKeystroke();
    else this.#execution?.answerNetwork(command.host, command.allowed);
  }
}
