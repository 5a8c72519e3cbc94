// The legacy build is the one that runs in browsers older than the very latest.
import { getDocument, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
// With its parser imported here, PDF.js runs in this worker and does not start one of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';

/** Chinese, Japanese and Korean documents often name one of these maps instead of carrying their own. */
const CHARACTER_MAPS = import.meta.glob<string>('/node_modules/pdfjs-dist/cmaps/*.bcmap', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

class CharacterMaps {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = CHARACTER_MAPS[`/node_modules/pdfjs-dist/cmaps/${filename}`];
    if (!url) throw new Error(`${filename} is not a known character map.`);
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
}

async function pageText(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  return items
    .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
    .join('')
    .trim();
}

/** The text of each page under its number. Empty when no page has any, as in a scan. */
export async function readPdf(bytes: Uint8Array): Promise<string> {
  const options = { BinaryDataFactory: CharacterMaps, useWorkerFetch: false, verbosity: 0 };
  const document = await getDocument({ data: bytes, ...options }).promise.catch((cause: Error) => {
    // The library's own complaints about a file are named so. Anything else is no fault of the file.
    if (!cause.name.endsWith('Exception')) throw cause;
    const locked = cause.name === 'PasswordException';
    throw new Error(locked ? 'It is protected by a password.' : 'It is damaged, or not a PDF.', { cause });
  });
  const pages: string[] = [];
  // Pages are read one at a time, because reading all at once takes far more memory.
  for (let number = 1; number <= document.numPages; number++)
    pages.push(await pageText(await document.getPage(number)));
  if (pages.every((page) => page === '')) return '';
  return pages.map((page, index) => `[Page ${index + 1}]\n${page || '(No text on this page.)'}`).join('\n\n');
}
