/** The entry point of the Word viewer, which runs in the isolated frame. */
import { parseAsync, renderDocument, type Options } from 'docx-preview';
import { formatNumeral } from '$lib/workspace/formats/office/text/numerals';
import type { PreparedFile } from '../../protocol';
import { addStyle, all, disarmLinks, element } from '../dom';
import type { PageSource } from '../page';
import { startViewer } from '../viewer';
import { withFallbackFonts } from './fonts';
import { numberLists } from './lists';
import { markDocument, numberIn, type Marks } from './marks';
import type { WordDocument } from './model';
import { Paginator } from './paginate';
import { prepareSections } from './sections';
import css from './word.css?inline';

const OPTIONS: Partial<Options> = {
  inWrapper: false,
  // Otherwise every section starts a page, even a continuous one. The saved breaks themselves are gone by now.
  ignoreLastRenderedPageBreak: false,
  renderChanges: true,
  renderAltChunks: false,
  h: withFallbackFonts,
};

async function* pages(file: PreparedFile): AsyncGenerator<PageSource> {
  const { sections, marks } = await render(file);
  const paginator = new Paginator(marks.tabStops);
  let number = 0;
  for (const section of sections) {
    for (const page of paginator.pagesOf(section)) {
      number++;
      for (const field of all(page, '.page-number')) field.textContent = String(number);
      yield {
        width: page.offsetWidth,
        height: page.offsetHeight,
        content: page,
        notes: commentsOn(page, marks),
      };
    }
  }
  for (const field of all(document, '.page-count')) field.textContent = String(number);
}

/** Adds the document's styles to the frame, and returns its text in pieces that end at the file's own page breaks. */
async function render({ zip, lists }: PreparedFile): Promise<{ sections: HTMLElement[]; marks: Marks }> {
  const parsed = (await parseAsync(zip, OPTIONS)) as WordDocument;
  prepareSections(parsed);
  const marks = markDocument(parsed);
  const root = element('div');
  for (const node of await renderDocument(parsed, OPTIONS)) root.append(node);
  disarmLinks(root);
  all(root, '.endnote-mark sup').forEach(
    (mark, index) => (mark.textContent = formatNumeral(index + 1, 'lowerRoman')),
  );
  all(root, 'svg foreignObject').forEach(showTextBox);
  if (lists) numberLists(root, lists);
  document.head.append(...all(root, ':scope > style'));
  addStyle(css);
  return { sections: all(root, ':scope > section'), marks };
}

/**
 * The library puts a text box's text inside its shape, where a browser does not draw it. It also wraps no text around
 * the box, so the box gets lines of its own.
 */
function showTextBox(text: Element): void {
  const box = text.closest('svg');
  if (!box) return;
  box.append(text);
  const { marginLeft, width } = box.style;
  box.style.cssText += `; position: static; margin-top: 0; margin-left: min(${marginLeft}, 100% - ${width})`;
}

function commentsOn(page: HTMLElement, { comments }: Marks): PageSource['notes'] {
  return all(page, '.comment-mark').flatMap((mark) => {
    const number = numberIn(mark, 'comment');
    mark.dataset.number = String(number);
    return comments[number - 1] ?? [];
  });
}

// A picture that is linked from outside the file, or is in a format such as EMF, leaves a box that says so.
document.addEventListener(
  'error',
  ({ target }) => {
    if (!(target instanceof HTMLImageElement)) return;
    target.style.visibility = 'hidden';
    target.parentElement?.classList.add('not-shown');
  },
  true,
);

startViewer({ slides: false, pages });
