import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument, ExtractedPage } from '../document';
import { Media } from '../office/drawing/media';
import { joinBlocks, labelled } from '../office/text/blocks';
import { writeCells } from './cell-table';
import { readComments } from './comments';
import { writeDrawings } from './drawings';
import { writeFormulas } from './formula-list';
import { checkTextLength } from './limits';
import { writeMargins } from './page-margins';
import type { Sheet } from './sheet-types';
import { openWorkbook, type SheetEntry } from './workbook';

/** Reads a workbook as one page of Markdown for each sheet. */
export async function readXlsx(bytes: Bytes): Promise<ExtractedDocument> {
  const workbook = await openWorkbook(bytes);
  const { file } = workbook;
  const sheets = await readAll(workbook.sheets);
  // A chart can show the cells of any sheet.
  const byName = new Map(sheets.map(([{ name }, sheet]) => [name, sheet]));
  const media = new Media(file);
  const pages: ExtractedPage[] = [];
  for (const [{ name, hidden, path }, sheet] of sheets) {
    const relationships = await file.relationships(path);
    const markdown = joinBlocks([
      ...writeMargins('Header', sheet.headers, name),
      ...writeHints(sheet),
      writeCells(sheet, await readComments(workbook, relationships), media),
      writeFormulas(sheet),
      ...(await writeDrawings(file, relationships, byName, media)),
      ...writeMargins('Footer', sheet.footers, name),
    ]);
    const label = `Sheet ${pages.length + 1}: ${name}${hidden ? ' (hidden)' : ''}`;
    pages.push({ label, markdown: markdown || '[The sheet is empty.]' });
  }
  return { pages, pictures: media.pictures, omissions: media.omissions };
}

async function readAll(entries: SheetEntry[]): Promise<[SheetEntry, Sheet][]> {
  const sheets: [SheetEntry, Sheet][] = [];
  let length = 0;
  for (const entry of entries) {
    const sheet = await entry.read();
    for (const { cells } of sheet.rows)
      for (const { text, formula = '' } of cells) length += text.length + formula.length;
    checkTextLength(length);
    sheets.push([entry, sheet]);
  }
  return sheets;
}

/** Says what the table alone would leave in doubt. */
function writeHints({ rows }: Sheet): string[] {
  const orders = new Set<string>();
  let uncalculated = false;
  for (const { cells } of rows) {
    for (const { kind, text, format = '' } of cells) {
      if (kind === 'uncalculated') uncalculated = true;
      // 1/2/2024 is in January in some countries and in February in others.
      else if (kind === 'date' && /^\d\d?[/.-]\d\d?\b/.test(text)) orders.add(format);
    }
  }
  return [
    labelled('Date formats', [...orders].map((format) => format.replace(/\\|;@$/g, '')).join(', ')),
    uncalculated ? '[The file stores no result for the formulas that are marked "not calculated".]' : '',
  ];
}
