import type { App } from '$lib/app';
import type { Unsubscribe } from '$lib/base/signal';
import type { Reference } from '$lib/domain/conversation/events';
import { EMPTY_DRAFT, type DraftContent } from '$lib/store/conversations/drafts';
import type { Session } from '$lib/workspace/session';

/** The key of the one draft that all unstarted conversations share, since they have no address yet. */
const NEW = 'new';
/** The local state's key for the id of a conversation whose unsent first message has files attached. */
const FIRST_MESSAGE = 'first-message';

/** The conversation to reopen at the start, if a tab closed while its first message had files attached. */
export function conversationToReopen({ local, drafts }: App): string | undefined {
  return drafts.conversations.find((id) => id === local.get(FIRST_MESSAGE, ''));
}

/** The unsent message of a conversation. */
export class Draft {
  #saved: DraftContent;
  #place: string;
  readonly #app: App;
  readonly #session: Session;

  constructor(app: App, session: Session) {
    this.#app = app;
    this.#session = session;
    this.#place = this.#rightPlace;
    const draft = app.drafts.get(this.#place) ?? EMPTY_DRAFT;
    this.#saved = $state.raw({ ...draft, files: draft.files.filter((id) => session.workspace.get(id)) });
  }

  get text(): string {
    return this.#saved.text;
  }

  set text(text: string) {
    this.#update({ ...this.#saved, text });
  }

  get files(): string[] {
    return this.#saved.files;
  }

  set files(files: string[]) {
    this.#update({ ...this.#saved, files });
  }

  get reference(): Reference | undefined {
    return this.#saved.reference;
  }

  set reference(reference: Reference | undefined) {
    if (reference?.selection !== this.reference?.selection) this.#update({ ...this.#saved, reference });
  }

  get isEmpty(): boolean {
    return !this.text.trim() && this.files.length === 0;
  }

  /** Attaches a workspace file. This begins the conversation, since the file exists only in its workspace. */
  attach(id: string): void {
    this.#session.conversation.begin();
    if (!this.files.includes(id)) this.files = [...this.files, id];
  }

  /** Keeps the draft stored while it is on screen, also when the conversation begins or another tab takes the draft. */
  follow(): Unsubscribe {
    const { drafts } = this.#app;
    const { conversation, deleted } = this.#session;
    const stops = [
      conversation.meta.subscribe(() => {
        if (this.#place === this.#rightPlace) return;
        drafts.set(this.#place, EMPTY_DRAFT);
        this.#place = this.#rightPlace;
        this.#update(this.#saved);
      }),
      drafts.onTaken((place) => place === this.#place && !deleted.value && this.#update(this.#saved)),
    ];
    return () => {
      stops.forEach((stop) => stop());
      this.#noteFirst(false);
    };
  }

  get #rightPlace(): string {
    return this.#session.conversation.meta.value.createdAt ? this.#session.id : NEW;
  }

  #update(draft: DraftContent): void {
    this.#saved = draft;
    this.#app.drafts.set(this.#place, draft);
    this.#noteFirst(draft.files.length > 0 && this.#session.conversation.tree.size === 0);
  }

  #noteFirst(isFirst: boolean): void {
    const { local } = this.#app;
    const { id } = this.#session;
    if (isFirst !== (local.get(FIRST_MESSAGE, '') === id)) local.set(FIRST_MESSAGE, isFirst ? id : undefined);
  }
}
