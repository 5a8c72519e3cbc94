import { createRequire } from 'node:module';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { expect, test, vi } from 'vitest';
import { readDocx } from './docx';

// Only the browser build takes an ArrayBuffer.
vi.mock('mammoth', () => ({ default: createRequire(import.meta.url)('mammoth/mammoth.browser.js') }));

const W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const paragraph = (text: string, more = '') => `<w:p><w:r><w:t>${text}</w:t>${more}</w:r></w:p>`;
const row = (...cells: string[]) =>
  `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`;

test('line breaks, table rows and footnotes reach the text', async () => {
  const body =
    paragraph('Flat 1', '<w:br/><w:t>23 High Street</w:t><w:footnoteReference w:id="2"/>') +
    `<w:tbl>${row('a', '', 'c')}${row('1', '2', '3')}</w:tbl>`;
  const note = `<w:footnote w:id="2">${paragraph('Until May.')}</w:footnote>`;
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  await zip.add(
    'word/document.xml',
    new TextReader(`<w:document ${W}><w:body>${body}</w:body></w:document>`),
  );
  await zip.add('word/footnotes.xml', new TextReader(`<w:footnotes ${W}>${note}</w:footnotes>`));
  expect(await readDocx(await zip.close())).toBe(
    'Flat 1\n23 High Street[1]\n\na\t\tc\n1\t2\t3\n\n[1] Until May.',
  );
});

test('another kind of file is refused with the reason', async () => {
  await expect(readDocx(new Uint8Array([1, 2, 3]))).rejects.toThrow('not a Word document');
});
