/** The entry point of the Word viewer, which runs in the isolated frame. */
import { parseAsync, renderDocument, type Options } from 'docx-preview';
import katex from 'katex';
import type { PreparedFile } from '../../protocol';
import { addStyle, all, disarmLinks, element } from '../dom';
import type { PageSource } from '../page';
import { startViewer } from '../viewer';
import { markBrokenPictures, showTextBox } from './drawings';
import { withFallbackFonts } from './fonts';
import { numberLists } from './lists';
import { markDocument, numberIn, type Marks } from './marks';
import type { WordDocument } from './model';
import { Paginator } from './paginate';
import { mergeRelationships } from './relationships';
import { Sections } from './sections';
import css from './word.css?inline';

const OPTIONS: Partial<Options> = {
  inWrapper: false,
  // Otherwise every section starts a page, even a continuous one. marks.ts takes the saved breaks themselves out.
  ignoreLastRenderedPageBreak: false,
  renderChanges: true,
  renderAltChunks: false,
  h: withFallbackFonts,
};

async function* pages(file: PreparedFile): AsyncGenerator<PageSource> {
  const parsed = (await parseAsync(file.zip, OPTIONS)) as WordDocument;
  const marks = markDocument(parsed, file);
  mergeRelationships(parsed);
  const paginator = new Paginator(new Sections(parsed), marks.tabStops, file.hasRecordedPages ?? false);
  let count = 0;
  for (const long of await render(parsed, marks, file)) {
    for (const page of paginator.pagesOf(long)) {
      count++;
      markBrokenPictures(page);
      yield {
        width: page.offsetWidth,
        height: page.offsetHeight,
        content: page,
        notes: commentsOn(page, marks),
      };
    }
  }
  for (const field of all(document, '.page-count')) field.textContent = String(count);
}

/** Adds the document's styles to the frame, and returns its text in pieces that end at the author's page breaks. */
async function render(parsed: WordDocument, marks: Marks, { lists }: PreparedFile): Promise<HTMLElement[]> {
  const root = element('div');
  for (const node of await renderDocument(parsed, OPTIONS)) root.append(node);
  disarmLinks(root);
  for (const mark of all(root, '.footnote-mark, .endnote-mark'))
    mark.querySelector('sup')?.replaceChildren(marks.notes[numberIn(mark, 'note')] ?? '');
  all(root, 'svg foreignObject').forEach(showTextBox);
  all(root, 'math').forEach(drawEquation);
  if (lists) numberLists(root, lists);
  document.head.append(...all(root, ':scope > style'));
  addStyle(css);
  return all(root, ':scope > section');
}

/** word-xml.ts has written the equation as TeX. */
function drawEquation(source: Element): void {
  const [tex, equation] = [source.textContent, element('span')];
  const displayMode = source.closest('.display-math') !== null;
  katex.render(tex, equation, { output: 'mathml', displayMode, throwOnError: false, strict: false });
  equation.querySelector('annotation')?.remove();
  equation.dataset.tex = tex;
  source.replaceWith(equation);
}

function commentsOn(page: HTMLElement, { comments }: Marks): PageSource['notes'] {
  return all(page, '.comment-mark').flatMap((mark) => {
    const number = numberIn(mark, 'comment');
    mark.dataset.number = String(number);
    return comments[number - 1] ?? [];
  });
}

startViewer({ slides: false, pages });
