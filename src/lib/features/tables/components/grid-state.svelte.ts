import { onDestroy } from 'svelte';
import { fromStore } from 'svelte/store';
import type { Remote } from 'comlink';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import type { Remembered } from '../grid/remembered';
import { oneCell, rangeOf, within, type GridSize, type Selection } from '../grid/selection';
import { TableClient, type Shown, type TableWorker } from '../table-client';
import type { Outline, TableService } from '../table-service';
import { containing, type CellMatcher } from '../values/match';
import type { Position } from '../view/position';
import type { Filter, Notation, ViewSettings } from '../view/settings';
import { Viewport } from './viewport.svelte';

/** One table on show, with the state that the grid and the bars around it share. Create it as a component starts. */
export class GridState {
  readonly client: TableClient;
  readonly viewport: Viewport;
  selection = $state.raw<Selection>();
  query = $state('');
  /** The line above the header that Find has gone to. */
  foundTitle = $state<number>();

  readonly shown: Shown | undefined;
  readonly outline: Outline | undefined;
  readonly settings: ViewSettings;
  readonly busy: boolean;
  /** The outline once the whole file is read. Until then a sum, a search or a copy would miss rows. */
  readonly complete: Outline | undefined;
  readonly size: GridSize;
  readonly range: CellRange | undefined;
  readonly active: Position | undefined;
  /** Tells the cells that Find marks. */
  readonly isMatch: CellMatcher | undefined;

  constructor(
    worker: TableWorker,
    memory: Remembered,
    private readonly onfail: (error: unknown) => void,
  ) {
    const client = new TableClient(worker, memory.settings, onfail);
    const [shown, settings, busy] = [
      fromStore(client.shown),
      fromStore(client.settings),
      fromStore(client.busy),
    ];
    this.client = client;
    this.shown = $derived(shown.current);
    this.outline = $derived(this.shown?.outline);
    this.settings = $derived(settings.current);
    this.busy = $derived(busy.current);
    this.complete = $derived(this.shown?.source.partial ? undefined : this.outline);
    this.size = $derived({ rows: this.outline?.rowCount ?? 0, columns: this.outline?.columns.length ?? 0 });
    this.range = $derived(this.selection && rangeOf(this.selection, this.size));
    this.active = $derived(this.selection && within(this.selection.anchor, this.size));
    this.isMatch = $derived(this.query ? containing(this.query) : undefined);
    this.viewport = new Viewport(() => this.outline, memory);

    $effect(() => void (memory.settings = this.settings));
    onDestroy(() => client.close());
  }

  /** Asks the worker from inside an effect, and gives the effect's teardown, after which the answer is dropped. */
  ask<T>(question: (service: Remote<TableService>) => Promise<T>, onanswer: (answer: T) => void): () => void {
    let isWanted = true;
    this.client.worker.call(question).then(
      (answer) => isWanted && onanswer(answer),
      (error: unknown) => isWanted && this.onfail(error),
    );
    return () => (isWanted = false);
  }

  goTo(position: Position): void {
    const target = within(position, this.size);
    this.selection = oneCell(target);
    this.viewport.reveal(target);
  }

  /** Changes the order or the choice of rows, and goes to the first of them. */
  arrange(settings: Partial<ViewSettings>): void {
    this.viewport.scrollTo({ top: 0 });
    void this.client.change(settings);
  }

  /** Goes from ascending to descending, and then back to the file's order. */
  cycleSort(column: number): void {
    const now = this.settings.sort?.column === column ? this.settings.sort.direction : undefined;
    const direction = now ? 'descending' : 'ascending';
    this.arrange({ sort: now === 'descending' ? undefined : { column, direction } });
  }

  setFilter(column: number, filter: Filter | undefined): void {
    this.arrange({ filters: { ...this.settings.filters, [column]: filter } });
  }

  setNotation(column: number, notation: Notation): void {
    const { notations } = this.settings;
    void this.client.change({ notations: { ...notations, [column]: { ...notations[column], ...notation } } });
  }

  /** The selection as tab-separated text. */
  async selectedText(): Promise<string> {
    const { range, complete } = this;
    if (!range) throw new Error('Select some cells first.');
    if (!complete) throw new Error('The file is still being read. Copy again in a moment.');
    return this.client.worker.call((service) => service.copy(range));
  }
}
