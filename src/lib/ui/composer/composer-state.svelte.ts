import type { Attachment } from '$lib/domain/conversation/events';
import type { Attachments } from '../files/attachments.svelte';
import { indexAfterKey, isComposing, isSubmitEnter } from '../kit/keys';
import { attempt } from '../kit/toast';
import { Draft } from '../state/draft.svelte';
import type { ConversationView } from '../state/view.svelte';
import type { Suggestion } from './suggest';

type Suggest = typeof import('./suggest');

const MAY_SUGGEST = /^\/[\w-]*$|(^|\s)@/;
/** A shorter text fits any window, or would gain nothing as a file. */
const MAY_BE_TOO_LONG = 600;

function tidy(text: string): string {
  return text.replace(/^\s*\n/, '').trimEnd();
}

export class ComposerState {
  readonly draft: Draft;
  /** These two load when they are first needed. */
  attachments = $state.raw<Attachments>();
  suggest = $state.raw<Suggest>();
  field = $state<HTMLTextAreaElement>();
  readonly suggestions: Suggestion[] = $derived.by(() =>
    this.#hiddenFor === this.draft.text ? [] : (this.suggest?.suggestionsFor(this, this.#view) ?? []),
  );
  #highlighted = $state(0);
  #hiddenFor = $state<string>();
  #submitting = false;
  #loadingAttachments: Promise<Attachments> | undefined;
  readonly #view: ConversationView;

  constructor(view: ConversationView) {
    this.#view = view;
    this.draft = new Draft(view.app, view.session);
  }

  get highlighted(): number {
    return this.#highlighted < this.suggestions.length ? this.#highlighted : 0;
  }

  /** Fetches the code that the draft may call for. A failure is met again, and shown, where that code is needed. */
  prepare(): void {
    if (this.draft.text && !this.suggest) this.#loadSuggest().catch(() => undefined);
    if (this.draft.files.length > 0 && !this.attachments) this.#loadAttachments().catch(() => undefined);
  }

  attach(files: File[]): void {
    if (files.length > 0) void attempt(async () => (await this.#loadAttachments()).add(files));
  }

  /** The text leaves the draft only once the file holds it. */
  async moveToFile(text: string, name: string): Promise<void> {
    const { draft } = this;
    const { length } = draft.files;
    await (await this.#loadAttachments()).add([new File([text], name)]);
    if (draft.files.length > length && draft.text === text) draft.text = '';
    this.field?.focus();
  }

  onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const suggestion = this.suggestions[this.highlighted];
    const enter = isSubmitEnter(event);
    const chooses = enter || event.key === 'Tab';
    if (chooses && !this.suggest && MAY_SUGGEST.test(this.draft.text))
      void attempt(() => this.#loadSuggest().then(() => this.onkeydown(event)));
    else if (suggestion && chooses) suggestion.choose();
    else if (suggestion && event.key === 'Escape') this.#hiddenFor = this.draft.text;
    else if (suggestion && /^Arrow(Up|Down)$/.test(event.key)) {
      this.#highlighted = indexAfterKey(event.key, this.highlighted, this.suggestions.length) ?? 0;
    } else if (enter) void this.submit();
    else return;
    event.preventDefault();
  }

  /** If it fails, the draft stays. */
  async submit(): Promise<void> {
    if (this.#submitting) return;
    this.#submitting = true;
    await attempt(() => this.#submit());
    this.#submitting = false;
  }

  async #submit(): Promise<void> {
    const { draft } = this;
    const typed = draft.text;
    const slash = /^\s*(@\S+\s+)*\//.test(typed) && (await this.#loadSuggest()).parseCommand(typed);
    if (slash) {
      const sent = await slash.command.run(this.#view, slash.argument, (send) => this.#withFiles(send));
      if (sent === false) return;
      if (draft.text.startsWith(typed)) draft.text = draft.text.slice(typed.length);
      return;
    }
    const mayNotFit = typed.length > MAY_BE_TOO_LONG && this.#view.modelInfo?.contextWindow;
    if (mayNotFit && (await (await import('./long-message')).holdIfTooLong(this, this.#view))) return;
    await this.#withFiles((attachments) => {
      const text = tidy(draft.text);
      if (text || attachments) this.#view.send({ text, attachments });
      draft.text = '';
    });
  }

  async #withFiles(send: (attachments?: Attachment[]) => void): Promise<boolean> {
    const attachments =
      (this.#loadingAttachments || this.draft.files.length > 0) && (await this.#loadAttachments());
    if (attachments && !attachments.isEmpty) return attachments.handTo(send);
    send();
    return true;
  }

  async #loadSuggest(): Promise<Suggest> {
    return (this.suggest ??= await import('./suggest'));
  }

  #loadAttachments(): Promise<Attachments> {
    return (this.#loadingAttachments ??= import('../files/attachments.svelte').then(
      ({ Attachments }) => (this.attachments = new Attachments(this.#view, this.draft)),
      (error: unknown) => {
        this.#loadingAttachments = undefined;
        throw error;
      },
    ));
  }
}
