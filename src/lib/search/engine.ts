import { Database } from '$lib/store/database';
import { IndexDatabase } from './index-database';
import { Indexer, type StepOptions } from './indexer';
import type { Page, Passage } from './pages';
import { parseQuery } from './query';
import { rank, type Segment } from './segment';
import { snippetOf, type Snippet } from './snippet';

export interface Hit extends Omit<Passage, 'text'> {
  doc: string;
  snippet: Snippet;
}

const MOST_HITS = 30;
/** So that one long conversation does not crowd out the rest. Find shows all of its matches. */
const MOST_PER_DOCUMENT = 3;

/** What runs in the worker. Segments stay in memory once a search has read them, and text stays on disk. */
export class Engine {
  readonly #index: IndexDatabase;
  readonly #indexer: Indexer;
  #segments = new Map<string, Promise<Segment | undefined>>();
  #searches = 0;

  constructor(storeName: string) {
    this.#index = new IndexDatabase(storeName);
    this.#indexer = new Indexer(new Database(storeName), this.#index);
  }

  step(options: StepOptions): Promise<number> {
    return this.#indexer.step(options).finally(() => this.#dropReplaced());
  }

  /** The best matches among the given documents. A newer search cuts it short. */
  async search(text: string, docs: string[]): Promise<Hit[]> {
    const search = ++this.#searches;
    const query = parseQuery(text);
    const candidates = rank(await this.#loadSegments(), query.terms, new Set(docs));
    const hits: Hit[] = [];
    const isWanted = (doc: string): boolean =>
      hits.filter((hit) => hit.doc === doc).length < MOST_PER_DOCUMENT;

    for (let from = 0; from < candidates.length && hits.length < MOST_HITS; from += MOST_HITS) {
      if (search !== this.#searches) break;
      const batch = candidates.slice(from, from + MOST_HITS).filter(({ page }) => isWanted(page.doc));
      const pages = await this.#readPages(batch.map(({ page }) => page.id));
      for (const { page, at } of batch) {
        const passage = pages.get(page.id)?.passages[at];
        if (!passage || !isWanted(page.doc)) continue;
        const { text: content, ...found } = passage;
        const snippet = snippetOf(content, query);
        if (snippet) hits.push({ ...found, doc: page.doc, snippet });
      }
    }
    return hits.slice(0, MOST_HITS);
  }

  async #readPages(ids: string[]): Promise<Map<string | undefined, Page | undefined>> {
    const pages = ids.length > 0 ? await this.#index.pages.bulkGet([...new Set(ids)]) : [];
    return new Map(pages.map((page) => [page?.id, page]));
  }

  /** Forgets segments that any tab has replaced, and gives the ids of those that are stored. */
  async #dropReplaced(): Promise<string[]> {
    const ids = await this.#index.segments.toCollection().primaryKeys();
    const stored = new Set(ids);
    this.#segments = new Map([...this.#segments].filter(([id]) => stored.has(id)));
    return ids;
  }

  async #loadSegments(): Promise<Segment[]> {
    for (const id of await this.#dropReplaced()) {
      if (!this.#segments.has(id)) this.#segments.set(id, this.#index.segments.get(id));
    }
    return (await Promise.all(this.#segments.values())).filter((segment) => segment !== undefined);
  }
}
