import { fromStore } from 'svelte/store';
import type { App } from '$lib/app';
import { messageOf } from '$lib/base/errors';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Project } from '$lib/domain/projects';
import type { Hit } from '$lib/search/shortlist';
import { placesOf, type Place, type SearchFilter } from './scope';
import { searchOf } from './search-of';

/** A search of messages and files, run again whenever the query, the filter or the index changes. */
export class SearchState {
  filter = $state.raw<SearchFilter>({});
  /** The last answer stays on screen until the next arrives. */
  #answer = $state.raw<{ query: string; hits: Hit[]; error?: string }>({ query: '', hits: [] });
  readonly #places: Map<string, Place>;
  readonly #query: () => string;
  readonly #rows;
  readonly #projects;
  readonly #index;

  /** Call it while a component initialises. */
  constructor(
    readonly app: App,
    query: () => string,
  ) {
    const search = searchOf(app);
    void search.update();
    this.#query = query;
    this.#rows = fromStore(app.list.rows);
    this.#projects = fromStore(app.settings.projects);
    this.#index = fromStore(search.state);
    this.#places = $derived(placesOf(this.rows, this.projects, this.filter));
    const docs = $derived([...this.#places.keys()]);

    $effect(() => {
      const text = query();
      let current = !this.#index.current.error;
      const answer = (hits: Hit[], error?: string): void => {
        if (current) this.#answer = { query: text, hits, error };
      };
      search.find(text, docs).then(answer, (error: unknown) => answer([], messageOf(error)));
      return () => (current = false);
    });
  }

  get rows(): readonly ConversationRow[] {
    return this.#rows.current ?? [];
  }

  get projects(): readonly Project[] {
    return this.#projects.current;
  }

  get found(): { hit: Hit; place: Place }[] {
    return this.#answer.hits.flatMap((hit) => {
      const place = this.#places.get(hit.doc);
      return place ? { hit, place } : [];
    });
  }

  /** Documents that the index has yet to read. */
  get left(): number {
    return this.#index.current.left ?? 0;
  }

  get error(): string | undefined {
    return this.#index.current.error ?? this.#answer.error;
  }

  /** More results may be on their way. */
  get pending(): boolean {
    return !this.error && (this.#index.current.left !== 0 || this.#answer.query !== this.#query());
  }
}
