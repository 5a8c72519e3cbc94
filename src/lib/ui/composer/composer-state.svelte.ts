import type { Attachment } from '$lib/domain/conversation/events';
import type { Features } from '../features.svelte';
import type { Combobox } from '../kit/combobox/combobox.svelte';
import { isComposing, isSubmitEnter } from '../kit/keys';
import { attempt } from '../kit/toast';
import { Draft } from '../state/draft.svelte';
import type { ConversationView } from '../state/view.svelte';
import type { Attachments } from './attachments.svelte';
import type { Suggestion } from './suggest';

type Suggest = typeof import('./suggest');

const MAY_SUGGEST = /^\/[\w-]*$|(^|\s)@/;
/** A text with fewer characters than this is not checked against the model's context window. */
const MAY_BE_TOO_LONG = 600;

function tidy(text: string): string {
  return text.replace(/^\s*\n/, '').trimEnd();
}

export class ComposerState {
  readonly draft: Draft;
  /** These three load when they are first needed. */
  attachments = $state.raw<Attachments>();
  suggest = $state.raw<Suggest>();
  suggestions = $state.raw<Combobox<Suggestion>>();
  field = $state<HTMLTextAreaElement>();
  #submitting = false;
  #loadingAttachments: Promise<Attachments> | undefined;
  readonly #view: ConversationView;

  constructor(
    view: ConversationView,
    readonly features: Features,
  ) {
    this.#view = view;
    this.draft = new Draft(view.app, view.session);
  }

  /** Preloads the code that the draft may need. A failure is reported later, where that code is used. */
  prepare(): void {
    if (this.draft.text && !this.suggest) this.#loadSuggest().catch(() => undefined);
    if (this.draft.files.length > 0 && !this.attachments) this.#loadAttachments().catch(() => undefined);
  }

  attach(files: File[]): void {
    if (files.length > 0) void attempt(async () => (await this.#loadAttachments()).add(files));
  }

  /** Turns the text into an attachment. The draft is cleared only after the file has been stored. */
  async moveToFile(text: string, name: string): Promise<void> {
    const { draft } = this;
    const { length } = draft.files;
    await (await this.#loadAttachments()).add([new File([text], name)]);
    if (draft.files.length > length && draft.text === text) draft.text = '';
    this.field?.focus();
  }

  onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || this.suggestions?.handleKey(event)) return;
    const enter = isSubmitEnter(event);
    const chooses = enter || event.key === 'Tab';
    if (chooses && !this.suggest && MAY_SUGGEST.test(this.draft.text))
      void attempt(() => this.#loadSuggest().then(() => this.onkeydown(event)));
    else if (enter) void this.submit();
    else return;
    event.preventDefault();
  }

  /** Sends the draft, or runs it as a slash command. If that fails, the draft stays in the composer. */
  async submit(): Promise<void> {
    if (this.#submitting) return;
    this.#submitting = true;
    await attempt(() => this.#submit());
    this.#submitting = false;
  }

  async #submit(): Promise<void> {
    const { draft } = this;
    const typed = draft.text;
    const slash =
      /^\s*(@\S+\s+)*\//.test(typed) &&
      (await this.#loadSuggest()).parseCommand(typed, this.features.all('slashCommands'));
    if (slash) {
      const sent = await slash.command.run(this.#view, slash.argument, (send) => this.#withFiles(send));
      if (sent === false) return;
      if (draft.text.startsWith(typed)) draft.text = draft.text.slice(typed.length);
      return;
    }
    const mayNotFit = typed.length > MAY_BE_TOO_LONG && this.#view.modelInfo?.contextWindow;
    if (mayNotFit && (await (await import('./long-message')).refuseIfTooLong(this, this.#view))) return;
    await this.#withFiles((attachments) => {
      const text = tidy(draft.text);
      if (text || attachments) this.#view.send({ text, attachments });
      draft.text = '';
    });
  }

  /** Calls `send` with the attached files and the reference. A reference is no message by itself, so alone it stays. */
  async #withFiles(send: (attachments?: Attachment[]) => void): Promise<boolean> {
    const sendAll = (files?: Attachment[]): void => {
      const { reference } = this.#view;
      if (!reference || this.draft.isEmpty) return send(files);
      send([...(files ?? []), reference]);
      this.#view.reference = undefined;
    };
    const attachments =
      (this.#loadingAttachments || this.draft.files.length > 0) && (await this.#loadAttachments());
    if (attachments && !attachments.isEmpty) return attachments.sendWith(sendAll);
    sendAll();
    return true;
  }

  async #loadSuggest(): Promise<Suggest> {
    this.suggest ??= await this.features.with(import('./suggest'));
    this.suggestions ??= this.suggest.suggestionsFor(this, this.#view);
    return this.suggest;
  }

  #loadAttachments(): Promise<Attachments> {
    return (this.#loadingAttachments ??= import('./attachments.svelte').then(
      ({ Attachments }) => (this.attachments = new Attachments(this.#view, this.draft)),
      (error: unknown) => {
        this.#loadingAttachments = undefined;
        throw error;
      },
    ));
  }
}
