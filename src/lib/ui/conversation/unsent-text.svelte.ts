import { EMPTY_DRAFT, type Drafts } from '$lib/store/conversations/drafts';

/** Text typed into a field of the transcript. It is stored, since scrolling away unmounts the field. */
export class UnsentText {
  #text: string | undefined;
  readonly #drafts: Drafts;
  readonly #place: string;

  constructor(drafts: Drafts, conversation: string, field: string) {
    this.#drafts = drafts;
    this.#place = `${conversation}/${field}`;
    this.#text = $state(drafts.get(this.#place)?.text);
  }

  get text(): string | undefined {
    return this.#text;
  }

  set text(text: string | undefined) {
    this.#text = text;
    this.#drafts.set(this.#place, { ...EMPTY_DRAFT, text: text ?? '' });
  }
}
