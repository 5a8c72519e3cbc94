import { until, type Unsubscribe } from '$lib/base/signal';
import { appendOutput } from '$lib/sandbox/output';
import { STARTING, type RunEnd } from '$lib/sandbox/run/execution-state';
import { isRunning, type ConsoleCommand, type ConsoleState } from '$lib/workspace/scripts/consoles';
import type { Session } from '$lib/workspace/session';
import type { Sync } from '../sync';
import { ORDER_LIFE_MS } from './command-queue';
import type { Device } from './presence';

/** Typing keeps a prompt from timing out, and need not be reported more often than this. */
const KEYSTROKE_MS = 15_000;
const ANSWER_MS = ORDER_LIFE_MS + 15_000;

/** Runs a file on another device, with this device's console standing in for the one there. */
export async function runOn(sync: Sync, device: Device, session: Session, file: string): Promise<void> {
  const { scripts, store } = sync.host;
  await session.workspace.checkpoint();
  await store.saved();
  if (isRunning(scripts.console(session, file).value)) return;
  follow(
    sync,
    device,
    session,
    file,
    sync.order(device.id, { type: 'start', conversation: session.id, file }),
  );
}

/** Shows a file's run on another device whenever there is one that no tab here follows, as after a reload. */
export function rejoin(sync: Sync, session: Session, file: string): Unsubscribe {
  return sync.view.subscribe(({ devices }) => {
    for (const device of devices.filter(({ online }) => online)) {
      for (const [script, state] of Object.entries(device.scripts)) {
        const isThisFile = state.source?.conversation === session.id && state.source.file === file;
        if (isThisFile && isRunning(state)) follow(sync, device, session, file, script);
      }
    }
  });
}

/** One tab stands in, and shows the console to the others. */
function follow(sync: Sync, device: Device, session: Session, file: string, script: string): void {
  const { scripts, store } = sync.host;
  const console = scripts.console(session, file);
  void navigator.locks.request(
    `${store.db.name}/remote-script/${session.id}/${file}`,
    { ifAvailable: true },
    async (held) => {
      if (!held || isRunning(console.value)) return;
      const standIn = new StandIn(sync, device, script, (obey) => scripts.claimConsole(session, file, obey));
      const unwatch = sync.view.subscribe(({ devices }) => standIn.hear(devices));
      await until(console, (state) => !isRunning(state));
      unwatch();
    },
  );
}

/** The console of a script on another device: what was last heard of it, and the answer that is on its way there. */
class StandIn {
  readonly #publish: (state: ConsoleState) => void;
  readonly #startedAt = Date.now();
  #there: ConsoleState = { ...STARTING, startedAt: this.#startedAt };
  #heard = false;
  #typedAt = 0;
  #answer: { text: string; after: number; sentAt: number } | undefined;
  /** An answer that never arrived. */
  #lost: string | undefined;
  #shown = '';

  constructor(
    private readonly sync: Sync,
    private readonly device: Pick<Device, 'id' | 'name'>,
    private readonly script: string,
    claim: (obey: (command: ConsoleCommand) => void) => (state: ConsoleState) => void,
  ) {
    this.#publish = claim((command) => this.#obey(command));
    this.#show();
  }

  hear(devices: Device[]): void {
    if (!isRunning(this.#there)) return;
    const { id, name } = this.device;
    const device = devices.find((each) => each.id === id);
    const there = device?.scripts[this.script];
    if (there && (device.online || !isRunning(there))) {
      this.#heard = true;
      this.#there = there;
      this.#show();
    } else if (this.#heard || this.sync.stopped) {
      this.#end('failed', `Lost contact with ${name}.`);
    } else if (Date.now() - this.#startedAt > ANSWER_MS) {
      this.#end('failed', `${name} did not answer. Easel must be open there, with remote runs allowed.`);
    }
  }

  #obey(command: ConsoleCommand): void {
    if (command.type === 'input' && command.text !== null) return this.#sendAnswer(command.text);
    if (command.type === 'keystroke') {
      if (Date.now() - this.#typedAt < KEYSTROKE_MS) return;
      this.#typedAt = Date.now();
    }
    this.#order(command);
    if (command.type === 'stop' && !this.#heard) this.#end('stopped', 'Stopped.');
  }

  #sendAnswer(text: string): void {
    const { input, answers: after = 0 } = this.#there;
    if (this.#answer || input !== 'waiting') return;
    this.#answer = { text, after, sentAt: Date.now() };
    this.#lost = undefined;
    this.#order({ type: 'input', text, after });
    this.#show();
  }

  #order(command: ConsoleCommand): void {
    this.sync.order(this.device.id, { type: 'console', script: this.script, command });
  }

  #end(cause: RunEnd['cause'], message: string): void {
    const ended = { input: 'closed', loading: undefined, networkQuestion: undefined } as const;
    this.#there = { ...this.#there, ...ended, end: { cause, message, ms: 0 } };
    this.#show();
  }

  #show(): void {
    this.#settleAnswer();
    const state: ConsoleState = { ...this.#there, startedAt: this.#startedAt, device: this.device.name };
    state.lateAnswer = this.#lost ?? state.lateAnswer;
    if (this.#answer) {
      const { text } = this.#answer;
      const output = appendOutput(state.output, {
        chunks: [{ kind: 'input', text: `${text}\n` }],
        truncated: false,
      });
      Object.assign(state, { output, input: 'open', sending: text, lateAnswer: undefined });
    }
    const shown = JSON.stringify(state);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#publish(state);
  }

  #settleAnswer(): void {
    if (!this.#answer) return;
    const { text, after, sentAt } = this.#answer;
    const answered = (this.#there.answers ?? 0) > after;
    if (!answered && isRunning(this.#there) && Date.now() - sentAt < ANSWER_MS) return;
    this.#answer = undefined;
    if (!answered) this.#lost = text;
  }
}
