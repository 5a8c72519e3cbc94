import { Signal } from '$lib/base/signal';
import { FindState, PDFFindController, type EventBus, type PDFLinkService } from './pdfjs';

export interface Matches {
  /** Undefined until the search has found something or has ended. It grows as further pages are searched. */
  count: number | undefined;
  /** The match on show, counted from 0. */
  index: number;
}

interface Report {
  state?: number;
  matchesCount: { current: number; total: number };
}

/** Searches a PDF's text and marks the matches. PDF.js ignores letter case, accents and line breaks. */
export class Finder {
  readonly matches = new Signal<Matches>({ count: undefined, index: 0 });
  readonly controller: PDFFindController;
  readonly #events: EventBus;
  #query = '';

  constructor(eventBus: EventBus, linkService: PDFLinkService) {
    this.#events = eventBus;
    this.controller = new PDFFindController({ eventBus, linkService });
    eventBus.on('updatefindcontrolstate', (report: Report) => this.#update(report));
    eventBus.on('updatefindmatchescount', (report: Report) => this.#update(report));
  }

  search(query: string): void {
    if (query === this.#query) return;
    this.#query = query;
    this.matches.set({ count: undefined, index: 0 });
    this.#events.dispatch('find', { query, highlightAll: true });
  }

  step(direction: 1 | -1): void {
    const findPrevious = direction < 0;
    this.#events.dispatch('find', { type: 'again', query: this.#query, highlightAll: true, findPrevious });
  }

  #update({ state, matchesCount: { current, total } }: Report): void {
    // A pending search still reports the figures of the one before.
    if (state === FindState.PENDING) return;
    if (total > 0) this.matches.set({ count: total, index: current - 1 });
    else if (state === FindState.NOT_FOUND) this.matches.set({ count: 0, index: 0 });
  }
}
