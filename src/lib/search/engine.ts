import { openReader } from '$lib/store/reader';
import { IndexDatabase } from './index-database';
import { Indexer, type StepOptions } from './indexer';
import { parseQuery } from './query';
import { Ranking } from './ranking';
import type { Segment } from './segment';
import { Shortlist, type Hit } from './shortlist';

/**
 * The search engine, which runs in a worker. Segments stay in memory once a search has read them, and text stays on
 * disk.
 */
export class Engine {
  readonly #index: IndexDatabase;
  readonly #indexer: Indexer;
  #segments = new Map<string, Promise<Segment | undefined>>();
  #searches = 0;

  constructor(storeName: string) {
    this.#index = new IndexDatabase(storeName);
    this.#indexer = new Indexer(openReader(storeName), this.#index);
  }

  step(options: StepOptions): Promise<number> {
    return this.#indexer.step(options).finally(() => this.#dropReplaced());
  }

  /** The best matches among the given documents. A newer search cuts it short. */
  async search(text: string, docs: string[]): Promise<Hit[]> {
    const search = ++this.#searches;
    const query = parseQuery(text);
    const ranking = new Ranking(await this.#loadSegments(), query.terms, new Set(docs));
    const shortlist = new Shortlist(query, ranking);
    while (search === this.#searches) {
      const batch = shortlist.next();
      if (batch.length === 0) break;
      const pages = await this.#index.pages.bulkGet([...new Set(batch.map(({ page }) => page.id))]);
      shortlist.check(
        batch,
        pages.filter((page) => page !== undefined),
      );
    }
    return shortlist.hits;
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
