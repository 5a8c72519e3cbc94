import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument } from '../document';
import { markdownTable } from '../markdown';
import { openWorkbook } from './workbook';

export async function readXlsx(bytes: Bytes): Promise<ExtractedDocument> {
  const pages = [];
  for (const entry of (await openWorkbook(bytes)).sheets) {
    const rows = (await entry.read()).rows.map(({ cells }) => cells.map(({ text }) => text));
    pages.push({ label: `Sheet ${pages.length + 1}: ${entry.name}`, markdown: markdownTable(rows) });
  }
  return { pages, pictures: [], omissions: [] };
}
