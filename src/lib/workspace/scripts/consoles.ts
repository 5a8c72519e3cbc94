import { newId } from '$lib/base/ids';
import { Signal, type Readable } from '$lib/base/signal';
import type { FileChange } from '$lib/domain/files';
import type { Finding } from '$lib/sandbox/languages/scanner';
import type { ExecutionState } from '$lib/sandbox/run/execution-state';
import type { Channel } from '$lib/store/channel';
import type { Store } from '$lib/store/store';

/** A console's last run. It lasts as long as the tab that ran it, and is never stored. */
export interface ConsoleState extends ExecutionState {
  startedAt: number;
  /** The scanner kept the script from running. */
  finding?: Finding;
  changes?: FileChange[];
  /** Sentences about changed files that could not be saved as the script left them. */
  notes?: string[];
  /** The id of an `UnsavedChangeSet` from this run, which the user may keep or discard. */
  leftovers?: string;
  /** The name of the paired device that runs it, when it is not this one. */
  device?: string;
  /** Input that is on its way to that device. No other input is accepted until it arrives. */
  sending?: string;
  /** Identifies the script to other devices. */
  source?: { conversation: string; file: string };
}

export type ConsoleCommand =
  | { type: 'input'; text: string | null; after?: number }
  | { type: 'keystroke' }
  | { type: 'network'; host: string; allowed: boolean }
  | { type: 'stop' };

type Message = { key: string } & (
  | { type: 'hello' }
  | { type: 'state'; tab: string; state?: ConsoleState }
  | { type: 'command'; command: ConsoleCommand }
);

export function isRunning(state: ConsoleState | undefined): boolean {
  return state !== undefined && !state.end && !state.finding;
}

/**
 * Shares consoles between tabs. The tab that runs a script owns its console: it broadcasts the state, and takes
 * commands from any tab.
 */
export class Consoles {
  /** True while this tab runs a script. */
  readonly running = new Signal(false);
  readonly #states = new Map<string, Signal<ConsoleState | undefined>>();
  readonly #owned = new Map<string, (command: ConsoleCommand) => void>();
  /** For each other tab, the consoles that it was last heard to run. */
  readonly #others = new Map<string, Set<string>>();
  readonly #channel: Channel<Message>;
  readonly #lockPrefix: string;
  #tab: Promise<string> | undefined;

  constructor(store: Store) {
    this.#lockPrefix = store.lockName('scripts/');
    this.#channel = store.channel('consoles');
    this.#channel.listen((message) => this.#receive(message));
  }

  state(key: string): Readable<ConsoleState | undefined> {
    if (!this.#states.has(key)) this.#channel.post({ type: 'hello', key });
    return this.#signal(key);
  }

  send(key: string, command: ConsoleCommand): void {
    const onCommand = this.#owned.get(key);
    if (onCommand) onCommand(command);
    else this.#channel.post({ type: 'command', key, command });
  }

  /** Makes this tab the console's owner until a later run claims it. Returns a function that publishes its state. */
  claim(key: string, onCommand: (command: ConsoleCommand) => void): (state?: ConsoleState) => void {
    this.#owned.set(key, onCommand);
    for (const keys of this.#others.values()) keys.delete(key);
    return (state) => {
      if (this.#owned.get(key) !== onCommand) return;
      this.#signal(key).set(state);
      this.#noteRunning();
      void this.#announce(key);
    };
  }

  /** Drops the finished consoles whose keys start like this, in this tab alone. */
  forget(start: string): void {
    for (const [key, { value }] of this.#states) {
      if (!key.startsWith(start) || isRunning(value)) continue;
      this.#states.delete(key);
      this.#owned.delete(key);
    }
  }

  #noteRunning(): void {
    this.running.set([...this.#owned.keys()].some((key) => isRunning(this.#signal(key).value)));
  }

  #signal(key: string): Signal<ConsoleState | undefined> {
    const signal = this.#states.get(key) ?? new Signal<ConsoleState | undefined>(undefined);
    this.#states.set(key, signal);
    return signal;
  }

  async #announce(key: string): Promise<void> {
    // This lock is never released, so others get it only when the tab has gone.
    this.#tab ??= new Promise((resolve) => {
      const tab = newId();
      void navigator.locks.request(this.#lockPrefix + tab, () => new Promise(() => resolve(tab)));
    });
    this.#channel.post({ type: 'state', key, tab: await this.#tab, state: this.#signal(key).value });
  }

  #receive(message: Message): void {
    const { key } = message;
    if (message.type === 'command') this.#owned.get(key)?.(message.command);
    else if (message.type === 'state') this.#follow(key, message.tab, message.state);
    else if (this.#owned.has(key)) void this.#announce(key);
  }

  #follow(key: string, tab: string, state: ConsoleState | undefined): void {
    const signal = this.#states.get(key);
    if (!signal || (state && signal.value && state.startedAt < signal.value.startedAt)) return;
    const onCommand = this.#owned.get(key);
    this.#owned.delete(key);
    this.#noteRunning();
    onCommand?.({ type: 'stop' });
    signal.set(state);

    for (const keys of this.#others.values()) keys.delete(key);
    if (!this.#others.has(tab)) {
      this.#others.set(tab, new Set());
      void navigator.locks.request(this.#lockPrefix + tab, () => this.#endRunsOf(tab));
    }
    this.#others.get(tab)?.add(key);
  }

  #endRunsOf(tab: string): void {
    const end = { cause: 'stopped', message: 'The tab that ran this script was closed.', ms: 0 } as const;
    for (const key of this.#others.get(tab) ?? []) {
      const signal = this.#signal(key);
      if (!signal.value || !isRunning(signal.value)) continue;
      signal.set({ ...signal.value, end, input: 'closed', loading: undefined, networkQuestion: undefined });
    }
    this.#others.delete(tab);
  }
}
