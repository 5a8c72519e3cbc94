import { until, type Readable, type Unsubscribe } from '$lib/base/signal';
import { appendOutput } from '$lib/sandbox/output';
import { STARTING, type RunEnd } from '$lib/sandbox/run/execution-state';
import { isRunning, type ConsoleCommand, type ConsoleState } from '$lib/workspace/scripts/consoles';
import type { Session } from '$lib/workspace/session';
import { COMMAND_LIFETIME_MS } from './command-queue';
import type { SyncHost } from './host';
import type { Device, RemoteRequest } from './presence';

/** Typing keeps a prompt from timing out. It is reported to the other device at most this often. */
const KEYSTROKE_INTERVAL_MS = 15_000;
const RESPONSE_TIMEOUT_MS = COMMAND_LIFETIME_MS + 15_000;

/** The part of `Sync` that a remote script uses. */
interface CommandSender {
  readonly host: SyncHost;
  readonly view: Readable<{ devices: Device[] }>;
  readonly stopped: boolean;
  sendCommand(to: string, request: RemoteRequest): string;
}

/** Runs a file on another device, and shows its console on this one. */
export async function runOn(
  sync: CommandSender,
  device: Device,
  session: Session,
  file: string,
): Promise<void> {
  const { scripts, store } = sync.host;
  await session.workspace.checkpoint();
  await store.saved();
  if (isRunning(scripts.console(session, file).value)) return;
  const script = sync.sendCommand(device.id, { type: 'start', conversation: session.id, file });
  follow(sync, device, session, file, script);
}

/** Shows any run of the file on another device that no tab here follows yet, as after a reload. */
export function followRemoteRuns(sync: CommandSender, session: Session, file: string): Unsubscribe {
  return sync.view.subscribe(({ devices }) => {
    for (const device of devices.filter(({ online }) => online)) {
      for (const [script, state] of Object.entries(device.scripts)) {
        const isThisFile = state.source?.conversation === session.id && state.source.file === file;
        if (isThisFile && isRunning(state)) follow(sync, device, session, file, script);
      }
    }
  });
}

/** Follows a remote script in the one tab that gets the lock. That tab shares the console with the others. */
function follow(sync: CommandSender, device: Device, session: Session, file: string, script: string): void {
  const { scripts, store } = sync.host;
  const console = scripts.console(session, file);
  void navigator.locks.request(
    store.lockName(`remote-script/${session.id}/${file}`),
    { ifAvailable: true },
    async (held) => {
      if (!held || isRunning(console.value)) return;
      const remote = new RemoteConsole(sync, device, script, (handle) =>
        scripts.claimConsole(session, file, handle),
      );
      const unwatch = sync.view.subscribe(({ devices }) => remote.update(devices));
      await until(console, (state) => !isRunning(state));
      unwatch();
    },
  );
}

/** A proxy for the console of a script on another device. It echoes input at once, before that device confirms it. */
class RemoteConsole {
  readonly #publish: (state: ConsoleState) => void;
  readonly #startedAt = Date.now();
  #remoteState: ConsoleState = { ...STARTING, startedAt: this.#startedAt };
  #connected = false;
  #typedAt = 0;
  #pendingInput: { text: string; after: number; sentAt: number } | undefined;
  /** Input that the other device never received. */
  #lostInput: string | undefined;
  #shown = '';

  constructor(
    private readonly sync: CommandSender,
    private readonly device: Pick<Device, 'id' | 'name'>,
    private readonly script: string,
    claim: (handle: (command: ConsoleCommand) => void) => (state: ConsoleState) => void,
  ) {
    this.#publish = claim((command) => this.#handle(command));
    this.#show();
  }

  update(devices: Device[]): void {
    if (!isRunning(this.#remoteState)) return;
    const { id, name } = this.device;
    const device = devices.find((each) => each.id === id);
    const remoteState = device?.scripts[this.script];
    if (remoteState && (device.online || !isRunning(remoteState))) {
      this.#connected = true;
      this.#remoteState = remoteState;
      this.#show();
    } else if (this.#connected || this.sync.stopped) {
      this.#end('failed', `Lost contact with ${name}.`);
    } else if (Date.now() - this.#startedAt > RESPONSE_TIMEOUT_MS) {
      this.#end('failed', `${name} did not answer. Easel must be open there, with remote runs allowed.`);
    }
  }

  #handle(command: ConsoleCommand): void {
    if (command.type === 'input' && command.text !== null) return this.#sendInput(command.text);
    if (command.type === 'keystroke') {
      if (Date.now() - this.#typedAt < KEYSTROKE_INTERVAL_MS) return;
      this.#typedAt = Date.now();
    }
    this.#send(command);
    if (command.type === 'stop' && !this.#connected) this.#end('stopped', 'Stopped.');
  }

  #sendInput(text: string): void {
    const { input, answers: after = 0 } = this.#remoteState;
    if (this.#pendingInput || input !== 'waiting') return;
    this.#pendingInput = { text, after, sentAt: Date.now() };
    this.#lostInput = undefined;
    this.#send({ type: 'input', text, after });
    this.#show();
  }

  #send(command: ConsoleCommand): void {
    this.sync.sendCommand(this.device.id, { type: 'console', script: this.script, command });
  }

  #end(cause: RunEnd['cause'], message: string): void {
    const ended = { input: 'closed', loading: undefined, networkQuestion: undefined } as const;
    this.#remoteState = { ...this.#remoteState, ...ended, end: { cause, message, ms: 0 } };
    this.#show();
  }

  #show(): void {
    this.#settleInput();
    const state: ConsoleState = {
      ...this.#remoteState,
      startedAt: this.#startedAt,
      device: this.device.name,
    };
    state.lateAnswer = this.#lostInput ?? state.lateAnswer;
    if (this.#pendingInput) {
      const { text } = this.#pendingInput;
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

  #settleInput(): void {
    if (!this.#pendingInput) return;
    const { text, after, sentAt } = this.#pendingInput;
    const answered = (this.#remoteState.answers ?? 0) > after;
    if (!answered && isRunning(this.#remoteState) && Date.now() - sentAt < RESPONSE_TIMEOUT_MS) return;
    this.#pendingInput = undefined;
    if (!answered) this.#lostInput = text;
  }
}
