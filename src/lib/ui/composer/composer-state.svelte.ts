import type { ConversationView } from '../chat/view.svelte';
import { indexAfterKey, isComposing, isSubmitEnter } from '../kit/keys';
import { attempt } from '../kit/toast';
import { Draft } from './draft.svelte';
import { commandsStarting, parseCommand } from './slash-commands';

/** One line of the list that opens above the composer. */
export interface Suggestion {
  label: string;
  detail?: string;
  choose(): void;
}

export class ComposerState {
  readonly draft: Draft;
  readonly suggestions: Suggestion[] = $derived.by(() =>
    this.#hiddenFor === this.draft.text ? [] : this.#commands(),
  );
  #highlighted = $state(0);
  #hiddenFor = $state<string>();
  readonly #view: ConversationView;

  constructor(view: ConversationView) {
    this.#view = view;
    this.draft = new Draft(view.app.local, view.session);
  }

  get highlighted(): number {
    return this.#highlighted < this.suggestions.length ? this.#highlighted : 0;
  }

  onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const suggestion = this.suggestions[this.highlighted];
    const enter = isSubmitEnter(event) && !event.shiftKey;
    if (suggestion && (enter || event.key === 'Tab')) suggestion.choose();
    else if (suggestion && event.key === 'Escape') this.#hiddenFor = this.draft.text;
    else if (suggestion && /^Arrow(Up|Down)$/.test(event.key)) {
      this.#highlighted = indexAfterKey(event.key, this.highlighted, this.suggestions.length) ?? 0;
    } else if (enter) void this.submit();
    else return;
    event.preventDefault();
  }

  /** If it fails, the draft stays. */
  submit(): Promise<void> {
    return attempt(async () => {
      if (this.draft.isEmpty) return;
      const { text } = this.draft;
      const slash = parseCommand(text);
      if (slash) await slash.command.run(this.#view, slash.argument);
      else this.#view.send({ text: text.replace(/^\s*\n/, '').trimEnd() });
      this.draft.clear();
    });
  }

  #commands(): Suggestion[] {
    return commandsStarting(this.draft.text).map(({ name, description, argument }) => ({
      label: argument ? `/${name} ${argument}` : `/${name}`,
      detail: description,
      choose: () => {
        this.draft.text = `/${name} `;
        if (!argument) void this.submit();
      },
    }));
  }
}
