import { newId } from '$lib/base/ids';
import { isObject, parseIfJson } from '$lib/base/json';
import type { ToolCall } from '$lib/domain/models';
import type { ModelEvent } from '../../model';
import type { CallDelta } from './wire';

interface PartialCall extends ToolCall {
  index?: number;
  extra?: unknown;
}

/** Gathers streamed fragments into calls. Servers omit, repeat and misnumber both `index` and `id`. */
export class ToolCalls {
  readonly #partials: PartialCall[] = [];
  #looseExtra: unknown;

  *push(delta: CallDelta): Generator<ModelEvent> {
    const name = delta.function?.name ?? '';
    const given = delta.function?.arguments ?? '';
    const fragment = typeof given === 'string' ? given : JSON.stringify(given);
    // Some send each call once more when it is whole.
    const repeats = (each: PartialCall): boolean =>
      each.id === delta.id && each.name === name && each.arguments === fragment;
    if (delta.id && this.#partials.some(repeats) && isObject(parseIfJson(fragment))) return;
    let partial = this.#continued(delta, name, fragment);
    if (!partial) {
      if (!delta.id && !name && !fragment) return this.sign(delta.extra_content);
      partial = { id: delta.id ?? '', index: delta.index, name: '', arguments: '' };
      this.#partials.push(partial);
    }
    partial.id ||= delta.id ?? '';
    partial.name ||= name;
    // Some gateways open each call with empty arguments, and then send the real ones.
    if (partial.arguments === '{}' && fragment.trim()) partial.arguments = '';
    partial.arguments += fragment;
    partial.extra ??= delta.extra_content;
    yield { type: 'tool-call', index: this.#partials.indexOf(partial), name: partial.name, delta: fragment };
  }

  /** Takes a thought signature that arrived without a call. It belongs to the first call. */
  sign(extra: unknown): void {
    this.#looseExtra ??= extra;
  }

  get calls(): ToolCall[] {
    return this.#partials.map(({ id, name, arguments: text }, at, all) => ({
      id: id && all.findIndex((other) => other.id === id) === at ? id : `call_${newId()}`,
      name,
      arguments: text.trim() ? text : '{}',
    }));
  }

  /** Whether no call stops half-way. Only a reply that is known to have `ended` may leave out a call's arguments. */
  areWhole(ended: boolean): boolean {
    return this.#partials.every(({ arguments: text }) => (text.trim() ? parseIfJson(text) !== text : ended));
  }

  get extras(): unknown[] | undefined {
    const extras = this.#partials.map(
      ({ extra }, at) => extra ?? (at === 0 ? this.#looseExtra : null) ?? null,
    );
    return extras.some(Boolean) ? extras : undefined;
  }

  #continued({ id, index }: CallDelta, name: string, fragment: string): PartialCall | undefined {
    const candidates = id ? this.#partials.filter((partial) => partial.id === id) : this.#partials;
    if (!name && candidates.length === 0) {
      // The id came late, or is a new one for each fragment.
      const open = this.#partials.findLast((partial) => partial.index === index);
      return open && (fragment || !open.id) ? open : undefined;
    }
    const sameIndex = candidates.findLast((partial) => partial.index === index);
    if (!name) return sameIndex ?? candidates.at(-1);
    if (!sameIndex?.name) return sameIndex;
    // Some servers repeat the name with every fragment, so a name alone does not start a call.
    const starts = fragment ? fragment.trimStart().startsWith('{') : !id;
    const another = sameIndex.name !== name || (starts && isObject(parseIfJson(sameIndex.arguments)));
    return another ? undefined : sameIndex;
  }
}
