import { indexAfterKey, isComposing, isSubmitEnter } from '../keys';

interface Config<T> {
  /** The text in the field. */
  query(): string;
  /** The options that match that text. */
  options(): T[];
  choose(option: T): void;
  /**
   * Set this when the options complete a longer text. Tab then chooses as Enter does, Escape hides the options
   * until the text changes, and typing does not go back to the first option.
   */
  completes?: boolean;
}

/**
 * The state and keys of a text field with a list of options. The focus stays in the field, the arrow keys move
 * the active option, and Enter chooses it. `Listbox` draws the options.
 */
export class Combobox<T> {
  readonly options: T[] = $derived.by(() =>
    this.#hiddenFor === this.#config.query() ? [] : this.#config.options(),
  );
  /** The index of the option that Enter would choose. */
  readonly active: number = $derived.by(() => {
    const { query, index } = this.#activated;
    if (query === this.#config.query()) return Math.min(index, this.options.length - 1);
    return this.#config.completes && index < this.options.length ? index : 0;
  });
  #activated = $state.raw({ query: '', index: 0 });
  #hiddenFor = $state<string>();
  readonly #config: Config<T>;

  constructor(config: Config<T>) {
    this.#config = config;
  }

  activate(index: number): void {
    this.#activated = { query: this.#config.query(), index };
  }

  choose(option: T): void {
    this.#config.choose(option);
  }

  /** Acts on a key that was pressed in the field. Returns false if the key means nothing to the list. */
  handleKey(event: KeyboardEvent): boolean {
    const { key } = event;
    const { completes } = this.#config;
    const option = this.options[this.active];
    if (option === undefined || isComposing(event)) return false;
    const index = key.startsWith('Arrow') ? indexAfterKey(key, this.active, this.options.length) : undefined;
    if (index !== undefined) this.activate(index);
    else if (isSubmitEnter(event) || (completes && key === 'Tab')) this.choose(option);
    else if (completes && key === 'Escape') this.#hiddenFor = this.#config.query();
    else return false;
    event.preventDefault();
    return true;
  }
}
