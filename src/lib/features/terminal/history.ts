import { Queue } from '$lib/base/async';
import type { DeviceSlot } from '$lib/store/device-slot';
import { commandHistory } from '$lib/store/device/command-history';
import { readRedactor } from '$lib/store/device/secrets';
import type { Store } from '$lib/store/store';
import { secretInText } from '$lib/workspace/folder/likely-secrets';

const MOST_COMMANDS = 500;
const MOST_CHARACTERS = 10_000;

/**
 * A terminal's earlier commands, and the place that Up and Down have reached in them. A command that seems to hold a
 * secret can be recalled in this tab, but is never stored or given to the shell again.
 */
export class History {
  readonly #slot: DeviceSlot<string[]>;
  readonly #storage = new Queue();
  /** Oldest first. */
  #commands: string[] | undefined;
  /** How many steps back the field is. */
  #back = 0;
  /** What the field held before the first step. */
  #draft = '';

  /** `doc` is the conversation's document. */
  constructor(
    private readonly store: Store,
    doc: string,
  ) {
    this.#slot = commandHistory(store, doc);
  }

  async load(): Promise<void> {
    this.#commands ??= await this.#stored();
  }

  add(command: string): void {
    this.#commands = withCommand(command, this.#commands);
    this.#write(async () => {
      if (secretInText('command.sh', command, await readRedactor(this.store))) return;
      // Other tabs add theirs too.
      await this.#slot.update((stored) => withCommand(command, stored));
    });
  }

  /** What `history` lists while this command runs. */
  async listFor(command: string): Promise<string[]> {
    return withCommand(command, await this.#stored());
  }

  clear(): void {
    this.#commands = [];
    this.#write(() => this.#slot.delete());
  }

  /** The text for the field after a step back (1) or forward (-1), or undefined past either end. */
  step(by: 1 | -1, text: string): string | undefined {
    const commands = this.#commands ?? [];
    const back = this.#back + by;
    if (back < 0 || back > commands.length) return undefined;
    if (this.#back === 0) this.#draft = text;
    this.#back = back;
    return back === 0 ? this.#draft : commands.at(-back);
  }

  rewind(): void {
    this.#back = 0;
  }

  async #stored(): Promise<string[]> {
    return (await this.#storage.run(() => this.#slot.get())) ?? [];
  }

  /** If storage is full, this tab's history still works. */
  #write(change: () => Promise<void>): void {
    this.#storage.run(change).catch(() => undefined);
  }
}

/** As with Bash's `ignoreboth`, a repeat and a command that starts with a space are left out. */
function withCommand(command: string, commands: string[] = []): string[] {
  const skipped = !/^\S/.test(command) || command === commands.at(-1) || command.length > MOST_CHARACTERS;
  return skipped ? commands : [...commands, command].slice(-MOST_COMMANDS);
}
