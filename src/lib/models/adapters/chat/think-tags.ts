import type { ModelEvent } from '../../model';

const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Separates the reasoning that some models write into their text: `<think>…</think>answer`, or
 * `…</think>answer` when the chat template supplied the opening tag. A tag that the answer merely
 * mentions, in code or after a `<think>` of its own, stays text.
 */
export class ThinkTags {
  /** start > thinking or undecided > gap (the blank lines before the answer) > answer */
  #state: 'start' | 'thinking' | 'undecided' | 'gap' | 'answer' = 'start';
  #held = '';
  #inCode = false;

  /** The server separates reasoning itself, so tags in the text are only text. */
  disable(): void {
    if (this.#state === 'start') this.#state = 'gap';
  }

  *push(delta: string): Generator<ModelEvent> {
    let text = this.#held + delta;
    this.#held = '';
    if (this.#state === 'start') {
      const lead = text.trimStart();
      if (lead.length < OPEN.length && OPEN.startsWith(lead)) return void (this.#held = text);
      this.#state = lead.startsWith(OPEN) ? 'thinking' : 'undecided';
      if (this.#state === 'thinking') text = lead.slice(OPEN.length);
    }
    if (this.#state === 'thinking' || this.#state === 'undecided') text = yield* this.#untilClose(text);
    if (this.#state === 'gap' && (text = text.replace(/^[\r\n]+/, ''))) this.#state = 'answer';
    yield* this.#emit(text);
  }

  *end(): Generator<ModelEvent> {
    yield* this.#emit(this.#held);
  }

  /** Emits what precedes the closing tag, and returns the text that follows it. */
  *#untilClose(text: string): Generator<ModelEvent, string> {
    for (const { 0: token, index } of text.matchAll(/`|<\/?think>/g)) {
      if (token === '`') this.#inCode = !this.#inCode;
      else if (this.#state === 'undecided' && (token === OPEN || this.#inCode)) {
        this.#state = 'answer';
        return text;
      } else if (token === CLOSE) {
        yield* this.#emit(text.slice(0, index));
        if (this.#state === 'undecided') yield { type: 'text-was-reasoning' };
        this.#state = 'gap';
        return text.slice(index + CLOSE.length);
      }
    }
    const tail = text.slice(Math.max(0, text.lastIndexOf('<')));
    if (OPEN.startsWith(tail) || CLOSE.startsWith(tail)) this.#held = tail;
    return text.slice(0, text.length - this.#held.length);
  }

  *#emit(delta: string): Generator<ModelEvent> {
    if (delta) yield { type: this.#state === 'thinking' ? 'reasoning' : 'text', delta };
  }
}
