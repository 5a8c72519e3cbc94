import { fromStore } from 'svelte/store';
import type { AssistantEvent } from '$lib/domain/conversation/events';
import { replyText, transcriptOf, type TranscriptItem } from '$lib/domain/conversation/transcript';
import type { ConversationView } from '../state/view.svelte';

const SAMPLE = 20;
const SHORT_PX = 64;
const TALL_PX = 600;
const CHARACTERS_PER_PX = 4;

/** The items of the transcript, with the reply that is streaming as the last step. */
export class TranscriptState {
  readonly items: TranscriptItem[];
  /** True while a run is adding to the branch on screen. A run on another branch does not count. */
  readonly isRunning: boolean;
  readonly #view: ConversationView;
  readonly #path;

  constructor(view: ConversationView) {
    const { path, streams, tree } = view.session.conversation;
    this.#view = view;
    this.#path = fromStore(path);
    // The path signals when a stream starts or ends. The step reads the growing text itself, so this does not rerun for it.
    this.items = $derived.by(() => {
      const events = this.#path.current;
      const stream = streams.value.find(({ parent }) => parent === (events.at(-1)?.id ?? null));
      const live: AssistantEvent[] = stream ? [{ ...stream, kind: 'assistant', text: '', end: 'cut' }] : [];
      return transcriptOf([...events, ...live], tree);
    });
    this.isRunning = $derived.by(() => {
      const tip = this.#path.current.at(-1)?.id;
      return !!view.run && (streams.value[0]?.parent ?? tree.newestLeaf()?.id) === tip;
    });
  }

  get lastReply(): string {
    const last = this.items.at(-1);
    return last?.kind === 'reply' ? replyText(last) : '';
  }

  /** An estimate in pixels for items not yet measured. Too low renders too many items, and too high takes many passes. */
  get typicalHeight(): number {
    const heights = this.items.slice(-SAMPLE).map((item) => {
      const text = item.kind === 'reply' ? replyText(item) : item.kind === 'user' ? item.event.text : '';
      return Math.min(TALL_PX, SHORT_PX + text.length / CHARACTERS_PER_PX);
    });
    return Math.max(SHORT_PX, Math.round(heights.reduce((sum, height) => sum + height / heights.length, 0)));
  }

  /** The item that shows an event of the present path, or -1. */
  indexOf(eventId: string): number {
    const path = this.#path.current;
    const upTo = path.findIndex(({ id }) => id === eventId);
    const passed = path.slice(0, upTo + 1).reverse();
    const starts = Object.fromEntries(this.items.map(({ id }, index) => [id, index]));
    return starts[passed.find(({ id }) => id in starts)?.id ?? ''] ?? -1;
  }

  markRead(): void {
    const { meta } = this.#view.session.conversation;
    const last = this.#path.current.at(-1);
    const isNew = last?.kind === 'assistant' && last.time > (meta.value.readAt ?? Infinity);
    if (isNew && !document.hidden) meta.update({ readAt: last.time });
  }
}
