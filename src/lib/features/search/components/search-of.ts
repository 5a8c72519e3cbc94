import type { App } from '$lib/app';
import { Search } from '$lib/search/search';

const searches = new WeakMap<App, Search>();

/** The tab's one `Search`. From the first call on, it keeps an existing index in step with the store. */
export function searchOf(app: App): Search {
  const search = searches.get(app) ?? new Search(app.store, () => app.runs.states.value.keys());
  searches.set(app, search);
  return search;
}
