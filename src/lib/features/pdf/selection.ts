import type { FileSelection } from '$lib/domain/file-places';
import type { FileText } from '$lib/workspace/formats/document-text';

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

/** A whole page as a selection. Its text is the one that models get, which has the tables, form values and comments. */
export function wholePage(extracted: FileText | undefined, page: number): FileSelection {
  const span = extracted?.document?.pages[page - 1];
  // The first line of a page is its label.
  const lines = extracted && span ? extracted.text.split('\n').slice(span.firstLine, span.lastLine) : [];
  return { where: `page ${page}`, text: lines.join('\n').trim(), page };
}
