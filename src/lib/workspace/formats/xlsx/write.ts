import { strToU8, zipSync } from 'fflate';
import type { Bytes } from '$lib/base/bytes';
import { cellName } from './references';
import { escapeText } from './strings';

/** A string is always stored as text, whatever it looks like. A date is a number with a date format. */
export type CellValue = string | boolean | { number: number; format?: string } | undefined;

export interface NewSheet {
  /** It is adjusted where Excel would refuse it. */
  name: string;
  rows: CellValue[][];
  /** The index of the row that is set in bold, and stays in view. It is -1 for none. */
  header: number;
}

/** Excel's limit for the text of one cell. */
export const MAX_CELL_LENGTH = 32_767;
const MAX_NAME_LENGTH = 31;
/** Ids below this one belong to Excel's own number formats. */
const FIRST_FORMAT_ID = 164;
const WIDTH = { least: 10, most: 60, sampleRows: 200 };

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Writes a workbook of values, with no formulas. The caller keeps within Excel's limits on rows, columns and text. */
export function writeXlsx(sheets: NewSheet[]): Bytes {
  const strings = new Indexer<string>();
  const styles = new Styles();
  const related = [
    ...sheets.map((sheet, index) => ({
      type: 'worksheet',
      path: `worksheets/sheet${index + 1}.xml`,
      xml: sheetXml(sheet, strings, styles),
    })),
    { type: 'sharedStrings', path: 'sharedStrings.xml', xml: stringsXml(strings.values) },
    { type: 'styles', path: 'styles.xml', xml: styles.xml() },
  ];
  const tabs = sheetNames(sheets).map(
    (name, index) => `<sheet name="${escapeXml(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  const parts = {
    '[Content_Types].xml': contentTypesXml([{ type: 'sheet.main', path: 'workbook.xml' }, ...related]),
    '_rels/.rels': relationshipsXml([{ type: 'officeDocument', path: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationshipsXml(related),
    ...Object.fromEntries(related.map(({ path, xml }) => [`xl/${path}`, xml])),
  };
  const files = Object.entries(parts).map(
    ([path, xml]) => [path, strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}`)] as const,
  );
  return zipSync(Object.fromEntries(files), { level: 3 });
}

/** Numbers each distinct value from 0, in the order in which they come. */
class Indexer<T> {
  readonly #indexes = new Map<T, number>();

  indexOf(value: T): number {
    if (!this.#indexes.has(value)) this.#indexes.set(value, this.#indexes.size);
    return this.#indexes.get(value) ?? 0;
  }

  get values(): T[] {
    return [...this.#indexes.keys()];
  }
}

class Styles {
  readonly #formats = new Indexer<string>();
  readonly #styles = new Indexer<string>();

  constructor() {
    // The first style is that of all empty cells.
    this.indexOf(undefined, false);
  }

  indexOf(value: CellValue, bold: boolean): number {
    const format = typeof value === 'object' ? value.format : undefined;
    const text = typeof value === 'string' ? value : '';
    const formatId = format ? FIRST_FORMAT_ID + this.#formats.indexOf(format) : 0;
    // The prefix is the apostrophe that a person types first. It keeps the cell text even after it is edited.
    const prefix = /^(\P{L}|(true|false)$)/iu.test(text) ? ' quotePrefix="1"' : '';
    const alignment = text.includes('\n') ? '<alignment wrapText="1"/>' : '';
    return this.#styles.indexOf(
      `<xf numFmtId="${formatId}" fontId="${Number(bold)}" fillId="0" borderId="0" xfId="0"${prefix} applyNumberFormat="1" applyFont="1" applyAlignment="1">${alignment}</xf>`,
    );
  }

  xml(): string {
    const font = '<sz val="11"/><name val="Calibri"/>';
    const formats = this.#formats.values.map(
      (code, index) => `<numFmt numFmtId="${FIRST_FORMAT_ID + index}" formatCode="${escapeXml(code)}"/>`,
    );
    const fills = ['none', 'gray125'].map((type) => `<fill><patternFill patternType="${type}"/></fill>`);
    const lists = Object.entries({
      numFmts: formats,
      fonts: [`<font>${font}</font>`, `<font><b/>${font}</font>`],
      fills,
      borders: ['<border><left/><right/><top/><bottom/><diagonal/></border>'],
      cellStyleXfs: ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
      cellXfs: this.#styles.values,
      cellStyles: ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
    })
      .filter(([, items]) => items.length > 0)
      .map(([name, items]) => `<${name} count="${items.length}">${items.join('')}</${name}>`);
    return `<styleSheet ${MAIN}>${lists.join('')}</styleSheet>`;
  }
}

function sheetXml({ rows, header }: NewSheet, strings: Indexer<string>, styles: Styles): string {
  function cellXml(value: CellValue, row: number, column: number): string {
    if (value === undefined || value === '') return '';
    const start = `<c r="${cellName(row, column)}" s="${styles.indexOf(value, row === header)}"`;
    if (typeof value === 'string') return `${start} t="s"><v>${strings.indexOf(value)}</v></c>`;
    if (typeof value === 'boolean') return `${start} t="b"><v>${Number(value)}</v></c>`;
    return `${start}><v>${value.number}</v></c>`;
  }

  const body = rows.map(
    (values, row) =>
      `<row r="${row + 1}">${values.map((value, column) => cellXml(value, row, column)).join('')}</row>`,
  );
  const pane = `<pane ySplit="${header + 1}" topLeftCell="A${header + 2}" activePane="bottomLeft" state="frozen"/>`;
  const views = `<sheetViews><sheetView workbookViewId="0">${header < 0 ? '' : pane}</sheetView></sheetViews>`;
  const columns = columnsXml(rows.slice(Math.max(header, 0), header + WIDTH.sampleRows));
  return `<worksheet ${MAIN}>${views}${columns}<sheetData>${body.join('')}</sheetData></worksheet>`;
}

/** Fits the columns to their values, since Excel shows ### for a number that does not fit. */
function columnsXml(rows: CellValue[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, value = ''] of row.entries()) {
      const length =
        typeof value === 'object'
          ? String(Math.trunc(value.number)).length + (value.format?.length ?? 0)
          : String(value).length;
      widths[column] = Math.min(WIDTH.most, Math.max(widths[column] ?? WIDTH.least, length + 2));
    }
  }
  const columns = widths.map(
    (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  return columns.length > 0 ? `<cols>${columns.join('')}</cols>` : '';
}

function stringsXml(strings: string[]): string {
  const items = strings.map((text) => `<si><t xml:space="preserve">${escapeXml(text)}</t></si>`);
  return `<sst ${MAIN} uniqueCount="${items.length}">${items.join('')}</sst>`;
}

/** Excel refuses a name that is long, has certain signs, or differs from another only in letter case. */
function sheetNames(sheets: NewSheet[]): string[] {
  const taken = new Set(['history']);
  return sheets.map((sheet) => {
    const cut = (length: number): string =>
      sheet.name
        .slice(0, length)
        .replace(/[:\\/?*[\]\p{Cc}\p{Cs}]|^'|'$/gu, ' ')
        .trim() || 'Sheet';
    let name = cut(MAX_NAME_LENGTH);
    for (let copy = 2; taken.has(name.toLowerCase()); copy++)
      name = `${cut(MAX_NAME_LENGTH - ` ${copy}`.length)} ${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

interface PartEntry {
  type: string;
  path: string;
}

function relationshipsXml(parts: PartEntry[]): string {
  const items = parts.map(
    ({ type, path }, index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function contentTypesXml(parts: PartEntry[]): string {
  const items = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    ...parts.map(
      ({ type, path }) => `<Override PartName="/xl/${path}" ContentType="${MEDIA_TYPE}.${type}+xml"/>`,
    ),
  ];
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">${items.join('')}</Types>`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escapeXml(text: string): string {
  return escapeText(text).replace(/[&<>"]/g, (sign) => ENTITIES[sign] ?? sign);
}
