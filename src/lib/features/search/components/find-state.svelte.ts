import { fromStore } from 'svelte/store';
import { stepsOf, transcriptOf, type TranscriptItem } from '$lib/domain/conversation/transcript';
import { literalPattern } from '$lib/search/query';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { matchesIn, textsOf, type Match } from './matches';

/** The matches in the branch on screen. They come from its events, so messages that are not drawn count too. */
export class FindState {
  text = $state('');
  /** The match to scroll to, or its message if the match is not drawn. It is a new object after every move. */
  wanted = $state.raw<Match>();
  readonly pattern = $derived(literalPattern(this.text));
  readonly matches: Match[];
  readonly #items: TranscriptItem[];

  constructor({ session }: ConversationView) {
    const path = fromStore(session.conversation.path);
    this.#items = $derived(transcriptOf(path.current, session.conversation.tree));
    const texts = $derived(textsOf(this.#items));
    this.matches = $derived(this.pattern ? matchesIn(texts, this.pattern) : []);
  }

  /** A conversation is read from its end, so Find starts at the last match. It is -1 when there is none. */
  get index(): number {
    const { item, nth = 0 } = this.wanted ?? {};
    const index = this.matches.findLastIndex((match) => match.item === item && match.nth <= nth);
    return index < 0 ? this.matches.length - 1 : index;
  }

  get current(): Match | undefined {
    return this.matches[this.index];
  }

  /** Looks for a text, starting in the message that holds an event. */
  start(text: string, event: string): void {
    const holder = this.#items.find(
      (item) =>
        item.id === event || (item.kind === 'reply' && stepsOf(item).some((step) => step.event.id === event)),
    );
    this.text = text;
    this.wanted = holder && { item: holder.id, nth: 0 };
  }

  type(text: string): void {
    this.wanted = this.current;
    this.text = text;
    this.wanted = this.current;
  }

  move(by: 1 | -1): void {
    const match = this.matches.at((this.index + by) % this.matches.length);
    this.wanted = match && { ...match };
  }
}
