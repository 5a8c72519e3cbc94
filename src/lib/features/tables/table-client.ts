import type { Remote } from 'comlink';
import { Signal } from '$lib/base/signal';
import type { WorkerClient } from '$lib/base/worker';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';
import type { Block, Outline, TableService } from './table-service';
import type { Position } from './view/position';
import type { ViewSettings } from './view/settings';

export type TableWorker = Pick<WorkerClient<TableService>, 'call'>;

/** One state of a table's content. */
export interface Source {
  open(service: Remote<TableService>): Promise<void>;
  /** The text of a CSV file that can be edited. */
  text?: string;
  /** It is only the start of a file that is still being read. */
  partial?: boolean;
}

/** What the grid draws. The three parts always belong together, so a drawn row is always a row of that source. */
export interface Shown {
  source: Source;
  outline: Outline;
  block: Block;
}

/** Keeps `shown` in step with the latest source, settings and visible range, with one call to the worker at a time. */
export class TableClient {
  readonly shown = new Signal<Shown | undefined>(undefined);
  readonly settings: Signal<ViewSettings>;
  /** The table is being opened, filtered or sorted. */
  readonly busy = new Signal(false);
  #source: Source | undefined;
  #range: CellRange = { top: 0, left: 0, bottom: 60, right: 20 };
  /** What the worker holds. */
  #opened: Source | undefined;
  #outline: Outline | undefined;
  #needsArranging = false;
  #edits = 0;
  #stale = false;
  #running: Promise<void> | undefined;
  #closed = false;

  constructor(
    readonly worker: TableWorker,
    settings: ViewSettings,
    private readonly onfail: (error: unknown) => void,
  ) {
    this.settings = new Signal(settings);
  }

  /** Resolves once the source, or a later one, is shown. */
  open(source: Source): Promise<void> {
    this.#source = source;
    this.#needsArranging = true;
    return this.#update();
  }

  /** Opens the shown source with a block of cells changed. They show their new texts at once, and no row moves. */
  openEdited(source: Source, { row: top, column: left }: Position, texts: string[][]): Promise<void> {
    const shown = this.shown.value;
    if (!shown || shown.source !== this.#source) return this.open(source);
    const block = structuredClone(shown.block);
    for (const [down, row] of texts.entries()) {
      const cells = block.rows[top + down - block.top]?.cells;
      for (const [across, text] of row.entries()) {
        const at = left + across - block.left;
        if (cells && at >= 0) cells[at] = { numeric: false, ...cells[at], text };
      }
    }
    this.#source = source;
    this.#edits++;
    this.shown.set({ ...shown, source, block });
    return this.#update();
  }

  change(settings: Partial<ViewSettings>): Promise<void> {
    this.settings.set({ ...this.settings.value, ...settings });
    this.#needsArranging = true;
    return this.#update();
  }

  /** Says which positions the grid is about to draw. */
  request(range: CellRange): Promise<void> {
    this.#range = range;
    return this.#update();
  }

  close(): void {
    this.#closed = true;
  }

  #update(): Promise<void> {
    this.#stale = true;
    return (this.#running ??= this.#run());
  }

  async #run(): Promise<void> {
    try {
      // Changes that are made together share one round.
      await Promise.resolve();
      while (this.#stale && this.#source && !this.#closed) {
        this.#stale = false;
        await this.#refresh(this.#source);
      }
    } catch (error) {
      if (!this.#closed) this.onfail(error);
    }
    this.#running = undefined;
    this.busy.set(false);
  }

  async #refresh(source: Source): Promise<void> {
    const [settings, edits, keepOrder] = [this.settings.value, this.#edits, !this.#needsArranging];
    this.#needsArranging = false;
    if (!this.#outline || !keepOrder || source !== this.#opened) {
      this.busy.set(!keepOrder);
      if (source !== this.#opened) await this.worker.call((service) => source.open(service));
      this.#opened = source;
      if (this.#closed) return;
      this.#outline = await this.worker.call((service) => service.arrange(settings, keepOrder));
      if (this.settings.value === settings) this.settings.set(this.#outline.settings);
    }
    const block = await this.worker.call((service) => service.block(this.#range));
    if (edits === this.#edits) this.shown.set({ source, outline: this.#outline, block });
    // An edit was made meanwhile, and these rows lack it.
    else this.#stale = true;
  }
}
