import { fold } from '$lib/search/fold';
import { literalPattern } from '$lib/search/query';
import { rangesInNodes } from '$lib/search/text-ranges';
import type { FromFrame } from '../protocol';
import { paragraphsIn } from './dom';
import type { Page } from './page';
import type { PageList } from './page-list';
import { pause } from './pause';

/** The `nth` match on a page, counted from 0. */
interface Match {
  page: Page;
  nth: number;
}

/** Finds a phrase in all pages, whatever its case and accents, and highlights it on those near the screen. */
export class Finder {
  #pattern: RegExp | undefined;
  #matches: Match[] = [];
  #index = 0;

  /** `complete` resolves once the list has all its pages. */
  constructor(
    private readonly list: PageList,
    private readonly complete: Promise<void>,
    private readonly report: (matches: Extract<FromFrame, { kind: 'matches' }>) => void,
  ) {
    list.onnear = () => this.#paint();
  }

  async search(query: string): Promise<void> {
    const pattern = (this.#pattern = literalPattern(query));
    this.#matches = [];
    this.#paint();
    this.report({ kind: 'matches', count: pattern ? undefined : 0, index: 0 });
    if (!pattern) return;

    await this.complete;
    const matches: Match[] = [];
    for (const page of this.list.pages) {
      const found = page.paragraphs.flatMap((text) => fold(text).match(pattern) ?? []);
      found.forEach((_, nth) => matches.push({ page, nth }));
      await pause();
      if (this.#pattern !== pattern) return;
    }
    this.#matches = matches;
    const from = this.list.current?.number ?? 1;
    this.#show(
      Math.max(
        0,
        matches.findIndex(({ page }) => page.number >= from),
      ),
    );
  }

  step(direction: 1 | -1): void {
    const { length } = this.#matches;
    if (length > 0) this.#show((this.#index + direction + length) % length);
  }

  #show(index: number): void {
    this.#index = index;
    const match = this.#matches[index];
    match?.page.draw();
    const range = this.#rangeOf(match);
    if (match && range) this.list.reveal(match.page, range);
    this.#paint();
    this.report({ kind: 'matches', count: this.#matches.length, index });
  }

  #rangesOn(page: Page): Range[] {
    const pattern = this.#pattern;
    if (!pattern || !page.isDrawn) return [];
    return paragraphsIn(page.element).flatMap((nodes) => rangesInNodes(nodes, pattern));
  }

  #rangeOf(match: Match | undefined): Range | undefined {
    return match && this.#rangesOn(match.page)[match.nth];
  }

  #paint(): void {
    if (!('highlights' in CSS)) return;
    const found = new Highlight();
    for (const page of this.list.near) for (const range of this.#rangesOn(page)) found.add(range);
    const current = this.#rangeOf(this.#matches[this.#index]);
    CSS.highlights
      .set('found', found)
      .set('found-current', current ? new Highlight(current) : new Highlight());
  }
}
