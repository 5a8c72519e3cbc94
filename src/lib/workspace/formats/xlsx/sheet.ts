import type { OfficePackage, Relationship } from '../office/package';
import { isTrue, type Attributes, type XmlHandlers } from '../office/xml';
import { showCell, type SharedParts, type StoredCell } from './cells';
import { shiftFormula, withoutPrefixes } from './formulas';
import { checkCellCount, checkTextLength } from './limits';
import { MAX_COLUMNS, MAX_ROWS, parseRange } from './references';
import type { CellRange, Sheet, SheetRow } from './sheet-types';
import { StringReader, unescapeText } from './strings';
import { PLAIN_STYLE } from './styles';

export async function readSheet(file: OfficePackage, path: string, shared: SharedParts): Promise<Sheet> {
  const reader = new SheetReader(shared, await file.relationships(path));
  const steps = file.stream(path, reader);
  while (!(await steps.next()).done);
  return reader.finish();
}

const HEADER = /^(odd|even|first)Header$/;
const FOOTER = /^(odd|even|first)Footer$/;
/** Every cell is compared with the array formulas that reach its row, so their number is bounded. */
const MAX_OPEN_ARRAYS = 256;

/** Builds a sheet from the events of an XML parser, since a tree of a large sheet would take gigabytes. */
class SheetReader implements XmlHandlers {
  readonly #layout: Omit<Sheet, 'rows' | 'rowCount' | 'columnCount'> = {
    columns: [],
    merges: [],
    links: [],
    headers: [],
    footers: [],
  };
  readonly #rows = new Map<number, SheetRow>();
  readonly #strings = new StringReader();
  /** A formula that was filled into many cells is stored in the first, under an id that the others name. */
  readonly #sharedFormulas = new Map<string | undefined, { formula: string; row: number; column: number }>();
  /** Formulas whose result spreads over a range that reaches the present row, and is not stored. */
  #uncalculatedArrays: { formula: string; range: CellRange }[] = [];
  #row = -1;
  #column = -1;
  #cell: StoredCell | undefined;
  #formulaAttributes: Attributes = {};
  #inInlineString = false;
  #text = '';
  #cellCount = 0;
  #textLength = 0;

  constructor(
    private readonly shared: SharedParts,
    private readonly relationships: Map<string, Relationship>,
  ) {}

  open(name: string, attributes: Attributes): void {
    this.#text = '';
    if (this.#inInlineString) this.#strings.open(name, attributes);
    else if (name === 'c') this.#openCell(attributes);
    else if (name === 'row') this.#openRow(attributes);
    else if (name === 'f') this.#formulaAttributes = attributes;
    else if (name === 'is') this.#inInlineString = true;
    else if (!this.#cell) this.#readLayout(name, attributes);
  }

  text(text: string): void {
    if (this.#inInlineString) this.#strings.text(text);
    else this.#text += text;
  }

  close(name: string): void {
    const cell = this.#cell;
    if (!cell) {
      if (HEADER.test(name)) this.#layout.headers.push(unescapeText(this.#text));
      else if (FOOTER.test(name)) this.#layout.footers.push(unescapeText(this.#text));
    } else if (name === 'v') cell.value = this.#text;
    else if (name === 'c') this.#closeCell(cell);
    else if (name === 'f') cell.formula = this.#readFormula();
    else if (name === 'is') {
      cell.inline = this.#strings.take();
      this.#inInlineString = false;
    } else if (this.#inInlineString) this.#strings.close(name);
  }

  finish(): Sheet {
    const rows = [...this.#rows.values()].sort((a, b) => a.index - b.index);
    let [rowCount, columnCount] = [0, 0];
    for (const { index, cells } of rows) {
      const last = cells.sort((a, b) => a.column - b.column).at(-1);
      if (last) [rowCount, columnCount] = [index + 1, Math.max(columnCount, last.column + 1)];
    }
    return { ...this.#layout, rows: rows.filter(({ index }) => index < rowCount), rowCount, columnCount };
  }

  /** A row or a cell without a reference follows the one before it. */
  #openRow({ r, hidden }: Attributes): void {
    this.#row = Number(r) >= 1 ? Math.floor(Number(r)) - 1 : this.#row + 1;
    this.#column = -1;
    this.#uncalculatedArrays = this.#uncalculatedArrays.filter(({ range }) => range.bottom >= this.#row);
    if (isTrue(hidden) && this.#row < MAX_ROWS) this.#presentRow().hidden = true;
  }

  #openCell({ r, t = 'n', s = '0', vm }: Attributes): void {
    const place = r ? parseRange(r) : undefined;
    this.#row = place?.top ?? Math.max(this.#row, 0);
    this.#column = place?.left ?? this.#column + 1;
    this.#cell = { column: this.#column, type: t, style: this.shared.styles[Number(s)] ?? PLAIN_STYLE };
    if (vm) this.#cell.rich = this.shared.richValues[Number(vm) - 1];
    this.#formulaAttributes = {};
  }

  #readFormula(): string | undefined {
    const { t, si } = this.#formulaAttributes;
    const [formula, row, column] = [withoutPrefixes(unescapeText(this.#text)), this.#row, this.#column];
    if (t !== 'shared') return formula.replace(/^=/, '') || undefined;
    if (formula) this.#sharedFormulas.set(si, { formula, row, column });
    const first = this.#sharedFormulas.get(si);
    return first ? shiftFormula(first.formula, row - first.row, column - first.column) : '';
  }

  #closeCell(stored: StoredCell): void {
    this.#cell = undefined;
    const { column } = stored;
    stored.formula ??= this.#uncalculatedArrays.find(
      ({ range }) => column >= range.left && column <= range.right,
    )?.formula;
    const cell = showCell(stored, this.shared);
    if (!cell) return;
    if (this.#row >= MAX_ROWS || column >= MAX_COLUMNS)
      throw new Error('It is damaged: a cell lies outside its sheet.');
    checkCellCount(++this.#cellCount);
    checkTextLength((this.#textLength += cell.text.length + (cell.formula?.length ?? 0)));
    this.#presentRow().cells.push(cell);

    const { t, ref = '' } = this.#formulaAttributes;
    const range = t === 'array' && cell.kind === 'uncalculated' && ref.includes(':') && parseRange(ref);
    if (range && this.#uncalculatedArrays.length < MAX_OPEN_ARRAYS)
      this.#uncalculatedArrays.push({ formula: cell.formula ?? '', range });
  }

  #presentRow(): SheetRow {
    let row = this.#rows.get(this.#row);
    if (!row) this.#rows.set(this.#row, (row = { index: this.#row, cells: [] }));
    return row;
  }

  #readLayout(name: string, attributes: Attributes): void {
    const { ref = '', min, max = min, width, hidden, location } = attributes;
    const range = parseRange(ref);
    if (name === 'mergeCell' && range) this.#layout.merges.push(range);
    else if (name === 'hyperlink' && range) {
      const address = this.relationships.get(attributes['r:id'] ?? '')?.target ?? '';
      const url = location ? `${address}#${location}` : address;
      checkTextLength((this.#textLength += url.length));
      if (url) this.#layout.links.push({ range, url });
    } else if (name === 'col' && Number(min) >= 1 && Number(max) >= 1) {
      this.#layout.columns.push({
        first: Number(min) - 1,
        last: Math.min(Number(max), MAX_COLUMNS) - 1,
        ...(Number(width) > 0 && { width: Number(width) }),
        ...((isTrue(hidden) || width === '0') && { hidden: true }),
      });
    }
  }
}
