import { draftKey } from '$lib/store/document-ids';
import type { LocalState } from '$lib/store/local';
import type { Session } from '$lib/workspace/session';

interface SavedDraft {
  text: string;
  /** The ids of workspace files that go with the message. */
  files: string[];
}

/** Drafts of conversations that have not begun share one place, since such a conversation has no address yet. */
export function saveDraft(local: LocalState, conversation: string | undefined, draft: SavedDraft): void {
  local.set(draftKey(conversation ?? 'new'), draft.text || draft.files.length > 0 ? draft : undefined);
}

/** The unsent message of a conversation. It survives a reload. */
export class Draft {
  #saved: SavedDraft;
  #place: string | undefined;
  readonly #local: LocalState;
  readonly #session: Session;

  constructor(local: LocalState, session: Session) {
    this.#local = local;
    this.#session = session;
    this.#place = this.#rightPlace;
    const { text, files } = local.get<SavedDraft>(draftKey(this.#place ?? 'new'), { text: '', files: [] });
    this.#saved = $state.raw({ text, files: files.filter((id) => session.workspace.get(id)) });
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

  get isEmpty(): boolean {
    return !this.text.trim() && this.files.length === 0;
  }

  /** Attaches a file of the workspace. That begins the conversation, since the file can be reached in no other. */
  attach(id: string): void {
    this.#session.conversation.begin();
    if (!this.files.includes(id)) this.files = [...this.files, id];
  }

  /** Moves the saved draft to its conversation once that has begun. */
  settle(): void {
    if (this.#place === this.#rightPlace) return;
    saveDraft(this.#local, this.#place, { text: '', files: [] });
    this.#place = this.#rightPlace;
    saveDraft(this.#local, this.#place, this.#saved);
  }

  get #rightPlace(): string | undefined {
    return this.#session.conversation.meta.value.createdAt ? this.#session.id : undefined;
  }

  #update(draft: SavedDraft): void {
    this.#saved = draft;
    saveDraft(this.#local, this.#place, draft);
  }
}
