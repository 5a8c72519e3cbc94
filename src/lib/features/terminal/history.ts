import type { DeviceSlot } from '$lib/store/device-slot';

const MOST_COMMANDS = 500;
const MOST_CHARACTERS = 10_000;

/** A terminal's earlier commands, and the place that Up and Down have reached in them. */
export class History {
  /** Oldest first. */
  commands: string[] = [];
  /** How many steps back the field is. */
  #back = 0;
  /** What the field held before the first step. */
  #draft = '';

  constructor(private readonly slot: DeviceSlot<string[]>) {}

  async load(): Promise<void> {
    this.commands = (await this.slot.get()) ?? [];
  }

  /** As with Bash's `ignoreboth`, a repeat and a command that starts with a space are left out. */
  add(command: string): void {
    this.commands = this.with(command);
    // Other tabs add theirs too. If storage is full, the command is still in this tab's history.
    this.slot.update((stored = []) => this.with(command, stored)).catch(() => undefined);
  }

  with(command: string, commands = this.commands): string[] {
    const skipped = !/^\S/.test(command) || command === commands.at(-1) || command.length > MOST_CHARACTERS;
    return skipped ? commands : [...commands, command].slice(-MOST_COMMANDS);
  }

  clear(): void {
    this.commands = [];
    this.slot.delete().catch(() => undefined);
  }

  /** The text for the field after a step back (1) or forward (-1), or undefined past either end. */
  step(by: 1 | -1, text: string): string | undefined {
    const back = this.#back + by;
    if (back < 0 || back > this.commands.length) return undefined;
    if (this.#back === 0) this.#draft = text;
    this.#back = back;
    return back === 0 ? this.#draft : this.commands.at(-back);
  }

  rewind(): void {
    this.#back = 0;
  }
}
