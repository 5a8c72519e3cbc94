/** Marks the nodes of a parsed document with classes, by which the steps that follow find them in the DOM. */
import { shownText } from '$lib/workspace/formats/office/text/symbols';
import type { PreparedFile } from '../../protocol';
import type { PageSource } from '../page';
import { simplifyDrawing } from './drawings';
import {
  addClass,
  plainText,
  textRun,
  walk,
  type Content,
  type Paragraph,
  type Run,
  type TabStop,
  type WordDocument,
  type WordNode,
} from './model';

/** What the marks refer to. An element with the class `stops-3` has the tab stops at index 3. */
export interface Marks {
  tabStops: TabStop[][];
  /** The marks of footnotes and endnotes. */
  notes: string[];
  /** In the order of their numbers in the text. */
  comments: PageSource['notes'];
}

export function markDocument(document: WordDocument, { noteMarks, hasRecordedPages }: PreparedFile): Marks {
  const marks: Marks = { tabStops: [], notes: [], comments: [] };
  const styles = new Map(document.stylesPart?.styles.map((style) => [style.id, style.paragraphProps]));
  const stories = document.parts.flatMap(({ rootElement, notes }) => rootElement ?? notes ?? []);
  const openComments = new Set<string | undefined>();

  let cuts = 0;

  const noteMark = ({ type, id }: WordNode): string =>
    noteMarks?.[type.startsWith('footnote') ? 'footnote' : 'endnote'].get(id) ?? id ?? '';

  function markParagraph(paragraph: Paragraph): void {
    const style = styles.get(paragraph.styleName ?? '');
    if (paragraph.keepNext ?? style?.keepNext) addClass(paragraph, 'keep-next');
    const stops = [...(style?.tabs ?? []), ...(paragraph.tabs ?? [])];
    if (stops.length > 0) addClass(paragraph, `stops-${marks.tabStops.push(stops) - 1}`);
    if (isUncounted(paragraph)) addClass(paragraph, 'unnumbered');
    if ([...walk(paragraph)].some((node: Content) => node.break === 'page'))
      addClass(paragraph, `cut-${cuts++}`);
    markPageFields(paragraph);
    paragraph.children = paragraph.children.map((node) =>
      node.type === 'mmlMathParagraph' ? { type: 'run', className: 'display-math', children: [node] } : node,
    );
  }

  function markRun(run: Run): void {
    if (openComments.size > 0) addClass(run, 'commented');
    // The library draws the content of a raised run twice, and would list its note twice.
    if (run.children.some(({ type }) => type.endsWith('noteReference'))) run.verticalAlign = undefined;
    for (const node of run.children)
      if (node.type !== 'instruction') node.text &&= shownIn(run.cssStyle?.['font-family'], node.text);
    run.children = run.children.map(markContent);
    if (run.children.some(({ type }) => type === 'text' || type === 'run')) run.fieldRun = false;
  }

  function markContent(node: Content): WordNode {
    if (node.type === 'tab') return textRun('tab', '\t');
    if (node.type.endsWith('noteReference'))
      return {
        type: 'run',
        className: `${node.type.replace('Reference', '-mark')} note-${marks.notes.push(noteMark(node)) - 1}`,
        children: [node],
      };
    if (node.break === 'lastRenderedPageBreak') return textRun(hasRecordedPages ? 'recorded-break' : '', '');
    if (node.type === 'symbol' && node.char)
      return textRun('', shownIn(node.font, String.fromCharCode(node.char)));
    if (node.type === 'vmlPicture') return simplifyDrawing(node);
    if (node.type === 'drawing' && node.children?.length === 0) addClass(node, 'not-shown');
    const comment = node.type === 'commentReference' && document.commentsPart?.commentMap[node.id ?? ''];
    if (!comment) return node;
    const number = marks.comments.length + 1;
    const heading = `Comment ${number}${comment.author ? ` by ${comment.author}` : ''}`;
    marks.comments.push({ heading, text: plainText(comment).trim() });
    return { type: 'run', className: `comment-mark comment-${number}`, children: [] };
  }

  for (const node of [document.documentPart.body, ...stories].flatMap((story) => [...walk(story)])) {
    if (node.type === 'paragraph') markParagraph(node as Paragraph);
    else if (node.type === 'run') markRun(node as Run);
    else if (node.type === 'table') markTable(node);
    else if (node.type === 'commentRangeStart') openComments.add(node.id);
    else if (node.type === 'commentRangeEnd') openComments.delete(node.id);
  }
  for (const note of document.parts.flatMap(({ notes = [] }) => notes)) {
    const paragraph = note.children?.find(({ type }) => type === 'paragraph');
    paragraph?.children?.unshift({ ...textRun('', noteMark(note)), verticalAlign: 'sup' } as Run);
  }
  return marks;
}

/** Word's lists do not count a paragraph that is deleted, or that only holds a section break. */
function isUncounted({ children, sectionProps }: Paragraph): boolean {
  const content = children.filter((node) => node.children?.length);
  return content.length > 0 ? content.every(({ type }) => type === 'deleted') : sectionProps !== undefined;
}

/** A device may lack a symbol font, and would then show its μ as m. `fonts` is a CSS list. */
function shownIn(fonts: string | undefined, text: string): string {
  return shownText(text, fonts?.split(',')[0]?.replace(/['"]/g, ''));
}

/** The number in an element's class such as `stops-3`. */
export function numberIn({ className }: Element, name: string): number {
  return Number(new RegExp(`(?:^| )${name}-(\\d+)`).exec(className)?.[1]);
}

/** A table's style can differ for its first row, its bands and so on. Only Word itself saves which cells those are. */
function markTable({ className = '', children: rows = [] }: WordNode): void {
  const [hasHeader, hasFooter] = [className.includes('first-row'), className.includes('last-row')];
  rows.forEach((row, index) => {
    const band = (index + Number(hasHeader)) % 2 === 0 ? 'odd-row' : 'even-row';
    if (hasHeader && index === 0) row.className ||= 'first-row';
    row.className ||= hasFooter && index === rows.length - 1 ? 'last-row' : band;
    const [first, last] = [row.children?.at(0), row.children?.at(-1)];
    if (first) first.className ||= 'first-col';
    if (last) last.className ||= 'last-col';
  });
}

/** Replaces the saved result of a PAGE or NUMPAGES field, which is the same on every page, with an empty mark. */
function markPageFields(paragraph: Paragraph): void {
  let isInField = false;
  for (const run of paragraph.children.filter(({ type }) => type === 'run') as Run[]) {
    const { children } = run;
    run.children = children.flatMap((node) => {
      const field = node.type === 'instruction' && /^\s*(PAGE|NUMPAGES)\b/i.exec(node.text ?? '')?.[1];
      if (node.charType === 'end') isInField = false;
      if (!field) return isInField ? [] : [node];
      isInField = true;
      run.fieldRun = false;
      return [textRun(field.toUpperCase() === 'PAGE' ? 'page-number' : 'page-count', '…')];
    });
  }
}
