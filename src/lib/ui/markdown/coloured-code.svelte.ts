import { untrack } from 'svelte';
import type { Highlighter, Span } from '$lib/markdown/highlight';
import { yieldToBrowser } from './scheduler';

/** Code is laid out and coloured in pieces, so that a new line costs the same however many precede it. */
const PIECE = /(?:[^\n]*\n|[^\n]+$){1,16}/g;
const SLICE_MS = 8;
/** A longer piece stays plain, since its colours would all be drawn in one task. */
const LONGEST_COLOURED = 10_000;

interface Source {
  code: string;
  language: string;
  growing: boolean;
}

interface Piece {
  text: string;
  spans: Span[];
}

/** A piece's spans. Text that arrived after the piece was coloured is appended without colour. */
function spansFor(text: string, coloured: Piece | undefined): Span[] {
  if (coloured?.text === text) return coloured.spans;
  if (!coloured || !text.startsWith(coloured.text)) return [{ text }];
  return [...coloured.spans, { text: text.slice(coloured.text.length) }];
}

/** Shows code plain at once, and colours it in short tasks once it has been on screen. */
export class ColouredCode {
  readonly #source: () => Source;
  readonly #code = $derived.by(() => this.#source().code);
  readonly #growing = $derived.by(() => this.#source().growing);
  readonly #texts = $derived(this.#code.match(PIECE) ?? []);
  #coloured: Piece[] = $state.raw([]);
  #highlighter: Highlighter | undefined = $state.raw();
  #pending: Omit<Source, 'language'> | undefined;
  #busy = false;
  #mounted = true;

  readonly pieces = $derived(this.#texts.map((text, index) => spansFor(text, this.#coloured[index])));

  constructor(source: () => Source) {
    this.#source = source;
    $effect(() => {
      const highlighter = this.#highlighter;
      this.#pending = { code: this.#code, growing: this.#growing };
      if (highlighter && !this.#busy) untrack(() => void this.#catchUp(highlighter));
    });
  }

  readonly whenSeen = (element: Element): (() => void) => {
    const { language } = untrack(this.#source);
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      // Without its grammar the code is still there to read.
      this.#load(language).catch(console.warn);
    });
    if (language) observer.observe(element);
    return () => {
      observer.disconnect();
      this.#mounted = false;
    };
  };

  async #load(language: string): Promise<void> {
    const { Highlighter } = await import('$lib/markdown/highlight');
    this.#highlighter = await Highlighter.load(language);
  }

  async #catchUp(highlighter: Highlighter): Promise<void> {
    this.#busy = true;
    let deadline = performance.now() + SLICE_MS;
    while (this.#pending) {
      const { code, growing } = this.#pending;
      this.#pending = undefined;
      for (const painted of this.#colour(highlighter, code, growing)) {
        if (!painted && performance.now() < deadline) continue;
        await yieldToBrowser();
        if (!this.#mounted) return;
        deadline = performance.now() + SLICE_MS;
      }
    }
    this.#busy = false;
  }

  /** Yields true after a change to the page. Finished code is coloured afresh, since an end can change what preceded it. */
  *#colour(highlighter: Highlighter, code: string, growing: boolean): Generator<boolean | undefined> {
    yield* highlighter.parse(code);
    let from = 0;
    for (const [index, text] of (code.match(PIECE) ?? []).entries()) {
      if (!growing || this.#coloured[index]?.text !== text) {
        const spans =
          text.length > LONGEST_COLOURED ? [{ text }] : highlighter.spans(from, from + text.length);
        this.#coloured = this.#coloured.toSpliced(index, 1, { text, spans });
        yield from + text.length < code.length;
      }
      from += text.length;
    }
  }
}
