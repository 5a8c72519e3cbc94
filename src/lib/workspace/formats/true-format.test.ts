import { expect, onTestFinished, test, vi } from 'vitest';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { docx, PIXEL } from '../../../../tests/support/samples/documents';
import { pagedPdf } from '../../../../tests/support/samples/pdf';
import { zipOf } from '../../../../tests/support/samples/zip';
import { prepareFile, warningsFor } from '../attachments';
import { upload } from '../files/upload';

const WORD = await docx('Alpha');
const PDF = Buffer.concat([pagedPdf(['Alpha']), Buffer.from([0x25, 0xff])]);
const TIFF = Buffer.from('II*\0\x08\0\0\0', 'latin1');

async function warningFor(path: string, content: string | Uint8Array) {
  const { workspace } = (await startWithFiles({ [path]: content })).session;
  return warningsFor([await prepareFile(workspace, workspace.files.value[0])], undefined).join();
}

test.each<[string, string, string | Uint8Array]>([
  ['a.xlsx', 'a CSV table, not an Excel workbook. Rename it to end in .csv.', 'Item;Price\r\nTea;2\r\n'],
  ['a.xlsx', 'a CSV table', Buffer.from('\ufeffItem\tPrice\r\nTea\t2\r\n', 'utf16le')],
  ['a.xlsx', 'HTML, not an Excel workbook. Rename it to end in .html.', '\n<table><tr><td>1</table>'],
  ['a.xlsx', 'XML', '<?xml version="1.0"?><Workbook><Table><Row/></Table></Workbook>'],
  ['a.xlsx', 'a binary Excel workbook. Save it as .xlsx first.', await zipOf({ 'xl/workbook.bin': '' })],
  ['a.xlsx', 'an OpenDocument file. Save it as', await zipOf({ 'content.xml': '' })],
  ['a.pdf', 'a Word document, not a PDF. Rename it to end in .docx.', WORD],
  ['a.pdf', 'a picture, not a PDF. Rename it to end in .png.', PIXEL],
  ['a.pdf', 'HTML', '<!DOCTYPE html><title>Sign in</title>'],
  ['a.pdf', 'JSON', '{"error": "Not found"}'],
  ['a.docx', 'a PDF, not a Word document. Rename it to end in .pdf.', PDF],
  ['a.docx', 'an RTF document. Save it as', '{\\rtf1 Hello}'],
  ['a.pptx', 'plain text', 'Hello, all.\nThank you, all.'],
  ['scan.tif', 'a TIFF picture. Save it as PNG, JPEG or PDF first.', TIFF],
  ['a.txt', 'a PDF. Rename it to end in .pdf.', PDF],
])('%s seems to be %s', async (path, advice, content) => {
  expect(await warningFor(path, content)).toContain(`${path} cannot be read. It seems to be ${advice}`);
});

test.each(['a.pdf', 'a.docx', 'a.xlsx', 'a.pptx'])('an empty %s is called empty', async (path) => {
  expect(await warningFor(path, '')).toBe(
    `${path} cannot be read. It is empty. The model gets only its name.`,
  );
});

test('a picture that the browser refuses is named for what it is', async () => {
  const browsers = globalThis.createImageBitmap;
  vi.stubGlobal('createImageBitmap', () => Promise.reject(new Error('Undecodable')));
  onTestFinished(() => void vi.stubGlobal('createImageBitmap', browsers));
  expect(await warningFor('a.png', '')).toContain('It is empty.');
  expect(await warningFor('a.jpg', TIFF)).toContain('a TIFF picture');
  expect(await warningFor('a.png', PIXEL.subarray(0, 20))).toContain('is damaged');
});

test('scripts are offered for a file of an unknown kind, and not for a damaged one', async () => {
  expect(await warningFor('a.bin', new Uint8Array(9))).toContain('a script can open it');
  expect(await warningFor('a.docx', WORD.slice(0, 200))).toMatch(/damaged.* only its name\.$/);
});

test.each<[string, string, Uint8Array]>([
  ['invoice', 'invoice.pdf', pagedPdf(['Alpha'])],
  ['2301.12345v2', '2301.12345v2.pdf', PDF],
  ['letter', 'letter.docx', WORD],
  ['logo.ai', 'logo.ai', PDF],
  ['Makefile', 'Makefile', Buffer.from('all: a,b\nc,d')],
])('an upload named %s is stored as %s', async (name, path, bytes) => {
  const { workspace } = (await startWithFiles({})).session;
  expect((await upload(workspace, name, new Uint8Array(bytes))).path).toBe(path);
});
