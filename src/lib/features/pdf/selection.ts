import type { FileSelection } from '$lib/domain/file-places';
import type { FileText } from '$lib/workspace/formats/document-text';
import { quote } from '$lib/workspace/formats/quote';

/** The text that is selected on the pages, with the pages that it is on. */
export function selectedText(selection: Selection, pages: HTMLElement): FileSelection | undefined {
  if (selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const parts = [...pages.querySelectorAll<HTMLElement>('.textLayer, .popup')]
    .filter((layer) => range.intersectsNode(layer))
    .map((layer) => ({ layer, text: layerText(layer, range) }))
    .filter(({ text }) => text);
  const text = parts.map(({ text }) => text).join('\n');
  const numbers = parts.map(({ layer }) => Number(layer.closest<HTMLElement>('.page')?.dataset.pageNumber));
  const [first, last] = [numbers[0], numbers.at(-1)];
  if (!first) return undefined;
  return { where: first === last ? `page ${first}` : `pages ${first}–${last}`, text, page: first };
}

/** The selected part of a page's text layer, in which each piece of text is a span that lies over its picture. */
function layerText(layer: HTMLElement, range: Range): string {
  if (layer.matches('.popup')) return quote(clipped(range, layer));
  const pieces = [
    ...layer.querySelectorAll(':is(.textLayer, .markedContent) > :is(span:not(.markedContent), br)'),
  ];
  const texts = pieces.map((piece, at) => {
    if (!range.intersectsNode(piece)) return '';
    if (piece.matches('br')) return '\n';
    const text = clipped(range, piece).toString();
    const script = text.trim() && scriptOf(piece, pieces[at - 1], pieces[at + 1]);
    // A PDF may draw its pieces in any order, so one that follows another need not go on from it.
    const space = touches(piece, pieces[at - 1]) ? '' : ' ';
    return space + (script ? `<${script}>${text}</${script}>` : text);
  });
  return texts
    .join('')
    .replace(/ *\n */g, '\n')
    .replace(/ +/g, ' ')
    .trim();
}

/** The part of a range that is inside an element. */
function clipped(range: Range, element: Element): Range {
  const inside = new Range();
  inside.selectNodeContents(element);
  if (element.contains(range.startContainer)) inside.setStart(range.startContainer, range.startOffset);
  if (element.contains(range.endContainer)) inside.setEnd(range.endContainer, range.endOffset);
  return inside;
}

function touches(piece: Element, other?: Element): boolean {
  if (!other) return false;
  const [a, b] = [piece.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.min(Math.abs(a.left - b.right), Math.abs(b.left - a.right)) < b.height / 2;
}

/** Whether a piece is raised or lowered against larger text that it touches. A short mark may also be of the same size. */
function scriptOf(piece: Element, before?: Element, after?: Element): 'sup' | 'sub' | undefined {
  const box = piece.getBoundingClientRect();
  for (const neighbour of [before, after]) {
    if (!neighbour?.textContent.trim() || !touches(piece, neighbour)) continue;
    const base = neighbour.getBoundingClientRect();
    const rise = (base.bottom - box.bottom) / base.height;
    const size = box.height / base.height;
    if (Math.abs(rise) > 0.8) continue;
    const isMark = neighbour === before && size < 1.05 && piece.textContent.length <= 3;
    if (rise > 0.2 && (size < 0.9 || isMark)) return 'sup';
    if (rise < -0.02 && size < 0.9) return 'sub';
  }
  return undefined;
}

/** A whole page as a selection. Its text is the one that models get, which has the tables, form values and comments. */
export function wholePage(extracted: FileText | undefined, page: number): FileSelection {
  const span = extracted?.document?.pages[page - 1];
  // The first line of a page is its label.
  const lines = extracted && span ? extracted.text.split('\n').slice(span.firstLine, span.lastLine) : [];
  return { where: `page ${page}`, text: lines.join('\n').trim(), page };
}
