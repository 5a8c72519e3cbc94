import type { ConversationView } from '../chat/view.svelte';
import { Attachments } from '../files/attachments.svelte';
import { mentionsAt } from '../files/mentions';
import { indexAfterKey, isComposing, isSubmitEnter } from '../kit/keys';
import { attempt } from '../kit/toast';
import { handlesAt } from '../teams/handles';
import { Draft } from './draft.svelte';
import { commandsStarting, parseCommand } from './slash-commands';

/** One line of the list that opens above the composer. */
export interface Suggestion {
  label: string;
  detail?: string;
  choose(): void;
}

function tidy(text: string): string {
  return text.replace(/^\s*\n/, '').trimEnd();
}

export class ComposerState {
  readonly draft: Draft;
  readonly attachments: Attachments;
  field = $state<HTMLTextAreaElement>();
  readonly suggestions: Suggestion[] = $derived.by(() =>
    this.#hiddenFor === this.draft.text ? [] : [...this.#commands(), ...this.#mentions()],
  );
  #highlighted = $state(0);
  #hiddenFor = $state<string>();
  #waitingForFiles = false;
  readonly #view: ConversationView;

  constructor(view: ConversationView) {
    this.#view = view;
    this.draft = new Draft(view.app.local, view.session);
    this.attachments = new Attachments(view, this.draft);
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
      if (this.#waitingForFiles) return;
      if (!this.attachments.isEmpty && !parseCommand(this.draft.text)) return this.#sendWithFiles();
      if (this.draft.isEmpty) return;
      const { text } = this.draft;
      const slash = parseCommand(text);
      if (slash) await slash.command.run(this.#view, slash.argument);
      else this.#view.send({ text: tidy(text) });
      this.draft.clear();
    });
  }

  async #sendWithFiles(): Promise<void> {
    this.#waitingForFiles = true;
    const attachments = await this.attachments.take().finally(() => (this.#waitingForFiles = false));
    if (!attachments) return;
    const text = tidy(this.draft.text);
    if (text || attachments.length > 0) this.#view.send({ text, attachments });
    this.draft.clear();
  }

  #mentions(): Suggestion[] {
    const { text } = this.draft;
    const caret = this.field?.selectionStart ?? text.length;
    const before = text.slice(0, caret);
    const complete = (completed: string): void => {
      this.field?.setRangeText(completed, 0, caret, 'end');
      this.draft.text = completed + text.slice(caret);
    };
    return [
      ...handlesAt(before, this.#view).map(({ label, completed }) => ({
        label,
        choose: () => complete(completed),
      })),
      ...mentionsAt(before, this.#view.files).map(({ file, completed }) => ({
        label: file.path,
        choose: () => {
          complete(completed);
          this.attachments.refer(file.id);
        },
      })),
    ];
  }

  #commands(): Suggestion[] {
    const commands = commandsStarting(this.draft.text, this.#view.settings.plugins.value);
    return commands.map(({ name, description, argument }) => ({
      label: argument ? `/${name} ${argument}` : `/${name}`,
      detail: description,
      choose: () => {
        this.draft.text = `/${name} `;
        if (!argument) void this.submit();
      },
    }));
  }
}
