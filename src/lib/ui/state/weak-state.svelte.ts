/**
 * A reactive value for each of many owners, which goes when its owner does. It lets a feature keep state for a
 * `ConversationView` or an `OpenFile` without adding a field to the class.
 */
export class WeakState<Owner extends object, Value> {
  readonly #values = new WeakMap<Owner, Value | undefined>();
  /** Svelte cannot watch a WeakMap, so this wrapper is replaced at each change. */
  #state = $state.raw({ values: this.#values });

  get(owner: Owner): Value | undefined {
    return this.#state.values.get(owner);
  }

  set(owner: Owner, value: Value | undefined): void {
    this.#state = { values: this.#values.set(owner, value) };
  }
}
