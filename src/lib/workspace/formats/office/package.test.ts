import { expect, test } from 'vitest';
import { deckFile } from '../../../../../tests/support/samples/office/slides';
import { DECK_CASES } from '../../../../../tests/support/samples/office/slide-cases';
import { paragraph, row, table, wordFile } from '../../../../../tests/support/samples/office/word';
import { WORD_CASES } from '../../../../../tests/support/samples/office/word-cases';
import { zipOf } from '../../../../../tests/support/samples/zip';
import { readDocx } from './docx/read';
import { readPptx } from './pptx/read';

const HELLO = { body: paragraph('Hello') };

/** An OLE container's signature, and a stream's name where its directory could be. */
function ole(stream: string) {
  const bytes = Buffer.alloc(2048);
  bytes.write('d0cf11e0a1b11ae1', 'hex');
  bytes.write(stream, 1152, 'utf16le');
  return new Uint8Array(bytes);
}

test.each<[string, (xml: string) => string | Uint8Array]>([
  [
    'the Strict namespaces',
    (xml) =>
      xml.replace(/schemas\.openxmlformats\.org\/(\w+ml|officeDocument)\/2006/g, 'purl.oclc.org/ooxml/$1'),
  ],
  ['other prefixes', (xml) => xml.replace(/([</ ]|xmlns:)([wpar])(?=[:=])/g, '$1ns$2')],
  ['UTF-16', (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le')],
  ['a byte order mark and indents', (xml) => `\ufeff${xml.replace(/><(?!\/)/g, '>\r\n  <')}`],
  [
    'absolute targets in capitals',
    (xml) => xml.replace(/Target="(?:\.\.\/)+(\w+)/g, (_, top) => `Target="/${top.toUpperCase()}`),
  ],
])('a file with %s reads the same', async (_, rewrite) => {
  for (const sample of [WORD_CASES.links, WORD_CASES['pictures, and what cannot be given']])
    expect(await readDocx(wordFile(sample, rewrite))).toEqual(await readDocx(wordFile(sample)));
  const deck = DECK_CASES['a chart and SmartArt'];
  expect(await readPptx(deckFile(deck, rewrite))).toEqual(await readPptx(deckFile(deck)));
});

test.each<[string, () => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>]>([
  ['It is empty.', () => new Uint8Array()],
  ['It is damaged, or is not a Word document.', () => new Uint8Array([1, 2, 3])],
  ['It is damaged, or is not a Word document.', () => wordFile(HELLO).slice(0, 600)],
  ['It seems to be a zip file, not a Word document.', () => zipOf({ 'notes.txt': 'Hello' })],
  ['It is protected by a password.', () => ole('EncryptedPackage')],
  ['It is in an old Office format, such as .doc. Save it as .docx first.', () => ole('WordDocument')],
  ['It seems to be a PowerPoint presentation, not a Word document.', () => deckFile({ slides: [] })],
  ['It is damaged: word/document.xml is not valid XML.', () => wordFile({ body: '<w:p>' })],
  ['nested deeper than the limit of 256 levels', () => wordFile({ body: '<w:sdt>'.repeat(50_000) })],
])('a file is refused with "%s"', async (message, make) => {
  await expect(readDocx(await make())).rejects.toThrow(message);
});

test('an entity that the file declares is not expanded', async () => {
  const declare = (xml: string) => `<!DOCTYPE a [<!ENTITY word "secret">]>${xml}`;
  await expect(readDocx(wordFile({ body: paragraph('&word;') }, declare))).rejects.toThrow('not valid XML');
});

test('tables nested as deep as the limit allows are read', async () => {
  let body = paragraph('Core');
  for (let depth = 0; depth < 80; depth++) body = table(1, row([body]));
  expect((await readDocx(wordFile({ body }))).pages[0].markdown).toContain('<td>Core</td>');
});
