// With its parser imported here, PDF.js runs in this worker and does not start one of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import type { Bytes } from '$lib/base/bytes';
import type { ExtractedDocument, ExtractedPage } from '../document';
import { openPdf } from './open';

/** A PDF as Markdown, page by page. */
export async function readPdf(bytes: Bytes): Promise<ExtractedDocument> {
  const document = await openPdf(bytes);
  try {
    const pages: ExtractedPage[] = [];
    for (let number = 1; number <= document.numPages; number++) {
      const { items } = await (await document.getPage(number)).getTextContent();
      const texts = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''));
      const markdown = texts.join('').trim();
      pages.push({ label: `Page ${number}`, markdown, unread: markdown ? undefined : 'scan' });
    }
    return { pages, pictures: [], omissions: [] };
  } finally {
    await document.loadingTask.destroy();
  }
}
