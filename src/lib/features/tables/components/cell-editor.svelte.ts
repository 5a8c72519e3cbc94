import { onDestroy, untrack } from 'svelte';
import { messageOf } from '$lib/base/errors';
import { toast } from '$lib/ui/kit/toast';
import type { TextViewerProps } from '$lib/ui/preview/viewer-types';
import { textSource } from '../csv-sources';
import { applyReplacements, CellEdit, inverseOf, writeCells, type Replacement } from '../sources/csv-edit';
import { CsvTable } from '../sources/csv-table';
import { fitToRange, pastedCells } from '../sources/paste';
import { HEADER, type Position } from '../view/position';
import type { GridState } from './grid-state.svelte';

/** Each step of undo keeps a copy of the text. */
const MAX_UNDO_STEPS = 10;

function offerLostText(message: string, text: string): void {
  const action = { label: 'Copy my text', onselect: () => navigator.clipboard.writeText(text) };
  toast(message, { kind: 'error', action });
}

/**
 * Shows a CSV file's live text in a grid, and edits its cells. While a cell is open, the grid keeps the rows that the
 * user saw, and changes by others appear once it is closed.
 */
export class CellEditor {
  open = $state.raw<{ edit: CellEdit; position: Position }>();
  value = $state('');
  /** The text that the grid was last given. */
  #given: string | undefined;
  /** The latest edits, each with the text that it left. */
  #done = $state.raw<{ after: string; inverse: Replacement[] }[]>([]);

  constructor(
    private readonly grid: GridState,
    private readonly file: Pick<TextViewerProps, 'path' | 'text' | 'onedit'>,
  ) {
    $effect(() => {
      const { text, path } = file;
      if (this.open || text === this.#given) return;
      this.#given = text;
      untrack(() => void grid.client.open(textSource(text, path)));
    });
    onDestroy(() => {
      if (this.isChanged) offerLostText('The table was closed before your text was saved.', this.value);
    });
  }

  get isChanged(): boolean {
    return !!this.open && this.value !== this.open.edit.original;
  }

  /** The changes that take back the last edit, as long as nothing else has changed the file since. */
  get undo(): Replacement[] | undefined {
    return this.#done.findLast(({ after }) => after === this.file.text)?.inverse;
  }

  /** Undoes the last edit, for a user who has no keys to do it with. */
  takeBack(): void {
    const { undo } = this;
    if (!undo) return;
    this.#done = this.#done.slice(
      0,
      this.#done.findLastIndex(({ inverse }) => inverse === undo),
    );
    for (const replacement of undo) this.file.onedit?.(replacement);
  }

  canEdit({ row }: Position): boolean {
    return !!this.file.onedit && (row !== HEADER || this.grid.outline?.headerRow !== -1);
  }

  /** Opens a cell with its own text, or with what the user has typed over it. */
  start(position: Position, typed?: string): void {
    const { shown, viewport } = this.grid;
    if (!shown || !this.canEdit(position)) return;
    viewport.reveal(position);
    const { source, outline, block } = shown;
    const { headerRow } = outline;
    const row = position.row === HEADER ? headerRow : block.rows[position.row - block.top]?.row;
    if (row === undefined || source.text === undefined) return;
    const edit = new CellEdit(new CsvTable(source.text, this.file.path), {
      row,
      column: position.column,
      headerRow,
    });
    this.value = typed ?? edit.original;
    this.open = { edit, position };
  }

  cancel(): void {
    this.open = undefined;
  }

  /** Nothing here waits, so the file cannot change between finding the cell and writing it. */
  save(): void {
    const { open, value, file } = this;
    if (!open) return;
    this.open = undefined;
    try {
      const before = file.text;
      const replacement = open.edit.replacementIn(before, value);
      if (!replacement) return;
      this.#write([replacement]);
      // If someone else has changed the file too, the grid opens it afresh.
      if (before === this.grid.shown?.source.text && before === open.edit.base.text)
        this.#show(open.position, [[value]]);
    } catch (error) {
      offerLostText(messageOf(error), value);
    }
  }

  /** Fills the cells on show with those from the clipboard, from the selection's first cell on. */
  async paste(text: string): Promise<void> {
    const { grid, file } = this;
    const { range, shown } = grid;
    if (!range || !shown || !this.canEdit({ row: 0, column: 0 })) return;
    const start = { row: this.canEdit({ row: range.top, column: 0 }) ? range.top : 0, column: range.left };
    const values = fitToRange(pastedCells(text), { ...range, top: start.row }, grid.size);
    const rows = await grid.client.worker.call((service) => service.rowsFrom(start.row, values.length));
    const before = file.text;
    if (grid.busy || grid.outline !== shown.outline || before !== shown.source.text || this.open)
      throw new Error('The table changed just then, so nothing was pasted. Paste again.');
    const replacements = writeCells(new CsvTable(before, file.path), rows, start.column, values);
    if (replacements.length === 0) return;
    this.#write(replacements);
    const last = {
      row: start.row + values.length - 1,
      column: start.column + (values.at(-1)?.length ?? 1) - 1,
    };
    grid.selection = { anchor: start, focus: last };
    this.#show(start, values);
  }

  /** Makes replacements that are in the order of the text, as one step of undo. */
  #write(replacements: Replacement[]): void {
    const { file } = this;
    const before = file.text;
    for (const replacement of replacements.toReversed()) file.onedit?.(replacement);
    const after = applyReplacements(before, replacements);
    if (file.text !== after)
      throw new Error('The file cannot be changed just now, so your text was not saved.');
    const inverse = replacements.map((replacement) => inverseOf(replacement, before));
    this.#done = [...this.#done, { after, inverse }].slice(-MAX_UNDO_STEPS);
  }

  #show(start: Position, values: string[][]): void {
    const { text, path } = this.file;
    this.#given = text;
    void this.grid.client.openEdited(textSource(text, path), start, values);
  }
}
