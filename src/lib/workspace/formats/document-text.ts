import type { ExtractedDocument, ExtractedPage } from './document';

/** A file as one text. */
export interface FileText {
  text: string;
  /** Only a document has these. */
  document?: DocumentOutline;
}

export interface DocumentOutline extends Omit<ExtractedDocument, 'pages'> {
  pages: PageSpan[];
}

/** Where a page lies in its document's text. Pages and lines are counted from 1. */
export interface PageSpan extends Omit<ExtractedPage, 'markdown'> {
  number: number;
  firstLine: number;
  lastLine: number;
}

const UNREAD_NOTES = {
  scan: '[This page is a picture, such as a scan. Its words may be missing here.]',
  figure: '[This page also has a picture or a drawing.]',
};

/** Joins a document's pages, each under its label. The text says where it lacks something. */
export function documentText({ pages, pictures, omissions }: ExtractedDocument): FileText {
  const heading = omissions.length > 0 ? `[Left out of this text: ${omissions.join(', ')}.]\n\n` : '';
  const texts = pages.map(({ label, markdown, unread }) => {
    const lines = [label && `[${label}]`, unread && UNREAD_NOTES[unread], markdown.trimEnd()];
    return `${lines.filter(Boolean).join('\n')}\n\n`;
  });
  let lastLine = countLineEnds(heading);
  const spans = pages.map(({ label, unread }, index): PageSpan => {
    const firstLine = lastLine + 1;
    lastLine += countLineEnds(texts[index] ?? '');
    return { number: index + 1, label, unread, firstLine, lastLine };
  });
  return { text: (heading + texts.join('')).trimEnd(), document: { pages: spans, pictures, omissions } };
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export function scannedPages(pages: PageSpan[]): number[] {
  return pages.flatMap(({ unread, number }) => (unread === 'scan' ? number : []));
}
