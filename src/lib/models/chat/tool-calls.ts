import { newId } from '$lib/base/ids';
import { isObject, parsed } from '$lib/base/json';
import type { ToolCall } from '$lib/domain/models';
import type { ModelEvent } from '../model';
import type { CallDelta } from './wire';

interface Draft extends ToolCall {
  index?: number;
  extra?: unknown;
}

/** Gathers streamed fragments into calls. Servers omit, repeat and misnumber both `index` and `id`. */
export class ToolCalls {
  readonly #drafts: Draft[] = [];
  #looseExtra: unknown;

  *push(delta: CallDelta): Generator<ModelEvent> {
    const name = delta.function?.name ?? '';
    const given = delta.function?.arguments ?? '';
    const fragment = typeof given === 'string' ? given : JSON.stringify(given);
    // Some send each call once more when it is whole.
    const repeats = (each: Draft): boolean =>
      each.id === delta.id && each.name === name && each.arguments === fragment;
    if (delta.id && this.#drafts.some(repeats) && isObject(parsed(fragment))) return;
    let draft = this.#continued(delta, name, fragment);
    if (!draft) {
      if (!delta.id && !name && !fragment) return this.sign(delta.extra_content);
      draft = { id: delta.id ?? '', index: delta.index, name: '', arguments: '' };
      this.#drafts.push(draft);
    }
    draft.id ||= delta.id ?? '';
    draft.name ||= name;
    // Some gateways open each call with empty arguments, and then send the real ones.
    if (draft.arguments === '{}' && fragment.trim()) draft.arguments = '';
    draft.arguments += fragment;
    draft.extra ??= delta.extra_content;
    yield { type: 'tool-call', index: this.#drafts.indexOf(draft), name: draft.name, delta: fragment };
  }

  /** Takes a signature that came apart from its call. It belongs to the first. */
  sign(extra: unknown): void {
    this.#looseExtra ??= extra;
  }

  get calls(): ToolCall[] {
    return this.#drafts.map(({ id, name, arguments: text }, at, all) => ({
      id: id && all.findIndex((other) => other.id === id) === at ? id : `call_${newId()}`,
      name,
      arguments: text.trim() ? text : '{}',
    }));
  }

  /** Whether no call stops half-way. Only a reply that is known to have `ended` may leave out a call's arguments. */
  areWhole(ended: boolean): boolean {
    return this.#drafts.every(({ arguments: text }) => (text.trim() ? parsed(text) !== text : ended));
  }

  get extras(): unknown[] | undefined {
    const extras = this.#drafts.map(({ extra }, at) => extra ?? (at === 0 ? this.#looseExtra : null) ?? null);
    return extras.some(Boolean) ? extras : undefined;
  }

  #continued({ id, index }: CallDelta, name: string, fragment: string): Draft | undefined {
    const candidates = id ? this.#drafts.filter((draft) => draft.id === id) : this.#drafts;
    if (!name && candidates.length === 0) {
      // The id came late, or is a new one for each fragment.
      const open = this.#drafts.findLast((draft) => draft.index === index);
      return open && (fragment || !open.id) ? open : undefined;
    }
    const sameIndex = candidates.findLast((draft) => draft.index === index);
    if (!name) return sameIndex ?? candidates.at(-1);
    if (!sameIndex?.name) return sameIndex;
    // Some servers repeat the name with every fragment, so a name alone does not start a call.
    const starts = fragment ? fragment.trimStart().startsWith('{') : !id;
    const another = sameIndex.name !== name || (starts && isObject(parsed(sameIndex.arguments)));
    return another ? undefined : sameIndex;
  }
}
