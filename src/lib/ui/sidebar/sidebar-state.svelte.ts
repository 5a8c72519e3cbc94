import { SvelteSet } from 'svelte/reactivity';
import { fromStore } from 'svelte/store';
import type { App } from '$lib/app';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { FilterChoices, ListFilter } from '../entries';
import { filterRows, hasTag } from './listing';

const FILTER_KEY = 'sidebar/filter';

/** Which conversations the sidebar shows, and which of them are selected. */
export class SidebarState {
  readonly #app: App;
  readonly #rows: { readonly current: readonly ConversationRow[] | undefined };
  readonly #ticked = new SvelteSet<string>();
  #lastTicked: string | undefined;
  #filter = $state.raw<FilterChoices>({});

  selecting = $state(false);
  readonly shown = $derived.by(() => filterRows(this.all, this.#filter, this.listFilters));
  /** The ticked conversations that are shown. An action never reaches one that the filter hides. */
  readonly selected = $derived(this.selecting ? this.shown.filter(({ id }) => this.#ticked.has(id)) : []);

  /** Call it while a component initialises. */
  constructor(
    app: App,
    readonly listFilters: ListFilter[],
  ) {
    this.#app = app;
    this.#rows = fromStore(app.list.rows);
    this.#filter = app.local.get(FILTER_KEY, {});
    // A filter on a tag that no conversation has any longer is cleared, since it would hide every new conversation.
    $effect.pre(() => {
      const { tag } = this.#filter;
      if (tag !== undefined && this.#rows.current?.every((row) => !hasTag(row, tag)))
        this.setFilter({ tag: undefined });
    });
  }

  get all(): readonly ConversationRow[] {
    return this.#rows.current ?? [];
  }

  get filter(): FilterChoices {
    return this.#filter;
  }

  setFilter(changes: FilterChoices): void {
    this.#filter = { ...this.#filter, ...changes };
    this.#app.local.set(FILTER_KEY, this.#filter);
  }

  isTicked(id: string): boolean {
    return this.#ticked.has(id);
  }

  /** With `range`, also ticks everything shown between this conversation and the one ticked last. */
  toggle(id: string, range = false): void {
    const order = [...this.shown].sort((a, b) => Number(!a.pinned) - Number(!b.pinned));
    const ends = [id, this.#lastTicked].map((end) => order.findIndex((row) => row.id === end));
    if (range && !ends.includes(-1)) this.select(order.slice(Math.min(...ends), Math.max(...ends) + 1));
    else if (!this.#ticked.delete(id)) this.#ticked.add(id);
    this.selecting = true;
    this.#lastTicked = id;
  }

  select(rows: readonly ConversationRow[]): void {
    this.selecting = true;
    for (const { id } of rows) this.#ticked.add(id);
  }

  endSelection(): void {
    this.selecting = false;
    this.#lastTicked = undefined;
    this.#ticked.clear();
  }
}
