import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { FileSelection } from '$lib/domain/file-places';

/** The text that is selected on the pages, with the pages that it is on. */
export function selectedText(selection: Selection, pages: HTMLElement): FileSelection | undefined {
  const text = selection.toString().trim();
  if (!text) return undefined;
  const numbers = [...pages.querySelectorAll<HTMLElement>('.textLayer, .popup')]
    .filter((layer) => selection.containsNode(layer, true))
    .map((layer) => Number(layer.closest<HTMLElement>('.page')?.dataset.pageNumber));
  const [first, last] = [numbers[0], numbers.at(-1)];
  if (!first) return undefined;
  return { where: first === last ? `page ${first}` : `pages ${first}–${last}`, text, page: first };
}

/** A whole page as a selection. */
export async function wholePage(pdf: PDFDocumentProxy, page: number): Promise<FileSelection> {
  const { items } = await (await pdf.getPage(page)).getTextContent();
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
  return { where: `page ${page}`, text: text.trim(), page };
}
