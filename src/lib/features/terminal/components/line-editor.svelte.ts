import { flushSync } from 'svelte';
import { idleUntil } from '$lib/ui/kit/actions';
import { isComposing, isSubmitEnter } from '$lib/ui/kit/keys';
import { attempt } from '$lib/ui/kit/toast';
import { complete, type Choice } from '../completion';
import type { Terminal } from '../terminal';

/** What each terminal's field holds, so that hiding the terminal loses nothing. */
const unsent = new WeakMap<Terminal, string>();

/** The command line's text, and what the keys do to it. */
export class LineEditor {
  field: HTMLTextAreaElement | undefined;
  /** The completions on offer, and the one that further presses of Tab have reached. */
  choices = $state.raw<Choice[]>([]);
  chosen = $state(-1);
  /** For a screen reader: what Tab did. */
  announcement = $state('');
  #text = $state('');
  /** The text after the word that is being completed. */
  #after = '';
  #escaped = false;

  constructor(
    private readonly terminal: Terminal,
    private readonly paths: () => string[],
  ) {
    this.#text = unsent.get(terminal) ?? '';
  }

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    unsent.set(this.terminal, (this.#text = text));
    this.choices = [];
    this.announcement = '';
  }

  submit(): void {
    this.#enter(this.text);
    this.text = '';
  }

  endInput(): void {
    if (this.text !== '') this.submit();
    this.#enter(null);
  }

  interrupt(): void {
    this.terminal.interrupt(this.text);
    this.text = '';
  }

  recall(by: 1 | -1): void {
    const text = this.terminal.history.step(by, this.text);
    if (text !== undefined) this.#replace(text, '');
  }

  complete(): void {
    const { choices } = this;
    if (choices.length > 0) {
      const index = (this.chosen + 1) % choices.length;
      this.choose(index);
      this.choices = choices;
      this.chosen = index;
      return;
    }
    const cursor = this.field?.selectionEnd ?? this.text.length;
    const found = complete(this.text.slice(0, cursor), this.terminal.state.value.shell, this.paths());
    this.#after = this.text.slice(cursor);
    this.#replace(found.text, this.#after);
    const { length } = found.choices;
    const labels = found.choices.slice(0, 10).map(({ label }) => label);
    this.announcement = (length === 1 ? '' : `${length || 'No'} completions. `) + labels.join(', ');
    this.choices = length > 1 ? found.choices : [];
    this.chosen = -1;
  }

  choose(index: number): void {
    const choice = this.choices[index];
    if (!choice) return;
    this.#replace(choice.text, this.#after);
    this.announcement = choice.label;
  }

  handleKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    this.terminal.send({ type: 'keystroke' });
    const action = this.#actionFor(event);
    this.#escaped = event.key === 'Escape';
    if (!action) return;
    event.preventDefault();
    action();
  }

  #actionFor(event: KeyboardEvent): (() => void) | undefined {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const { selectionStart: start = 0, selectionEnd: end = 0 } = this.field ?? {};
    if (isSubmitEnter(event)) return () => this.submit();
    if (metaKey || altKey || shiftKey) return undefined;
    if (ctrlKey) {
      // On a keyboard layout without Latin letters, the key's position is used.
      const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : event.code.replace('Key', '').toLowerCase();
      if (letter === 'c' && start === end) return () => this.interrupt();
      if (letter === 'd') return () => this.text === '' && this.endInput();
      if (letter === 'l') return () => this.terminal.clear();
      if (letter === 'u') return () => this.#replace('', this.text.slice(end));
      return undefined;
    }
    // Tab leaves an empty field, and any field after Escape. Shift+Tab always does.
    if (key === 'Tab' && this.text.trim() !== '' && !this.#escaped) return () => this.complete();
    if (key === 'Escape' && this.choices.length > 0) return () => (this.choices = []);
    if (key === 'ArrowUp' && !this.text.slice(0, start).includes('\n')) return () => this.recall(1);
    if (key === 'ArrowDown' && !this.text.slice(end).includes('\n')) return () => this.recall(-1);
    if (/^(Arrow|Home|End)/.test(key)) this.choices = [];
    return undefined;
  }

  #enter(text: string | null): void {
    void attempt(() => idleUntil(this.terminal.enter(text)));
  }

  /** Puts the cursor between the two. */
  #replace(before: string, after: string): void {
    this.text = before + after;
    flushSync();
    this.field?.setSelectionRange(before.length, before.length);
  }
}
