import { expect, test } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { openZip } from '$lib/workspace/formats/zip';
import { slideDeck } from '../../../../tests/support/samples/viewed-office';
import { declaringSize, zipOf } from '../../../../tests/support/samples/zip';
import { prepareFile } from './prepare';
import { FromFrame } from './protocol';

const wordFile = (xml: string): Promise<Bytes> =>
  zipOf({ 'word/document.xml': `<w:document>${xml}</w:document>` });

test('the frame gets a zip that unpacks to no more than its own size', async () => {
  const { zip } = await prepareFile(await wordFile('a'.repeat(100_000)), 'docx');
  const { entries } = await openZip(zip);
  expect(entries.map(({ path }) => path)).toEqual(['word/document.xml']);
  expect(zip.length).toBeGreaterThan(entries[0]!.size);
});

test('a locked, damaged or oversized file is refused with the cause', async () => {
  const locked = Buffer.alloc(1024);
  locked.write('\xd0\xcf\x11\xe0', 'latin1');
  locked.write('EncryptedPackage', 512, 'utf16le');
  const sound = await wordFile('a'.repeat(1000));

  await expect(prepareFile(new Uint8Array(locked), 'pptx')).rejects.toThrow(/password/);
  await expect(prepareFile(sound.slice(0, -30), 'docx')).rejects.toThrow(/damaged/);
  await expect(prepareFile(await wordFile('<w:p>'), 'docx')).rejects.toThrow(/not valid XML/);
  await expect(prepareFile(declaringSize(sound, 10), 'docx')).rejects.toThrow(/damaged/);
  await expect(prepareFile(declaringSize(sound, 2 ** 28), 'docx')).rejects.toThrow(/limit of 200 MB/);
  await expect(prepareFile(declaringSize(sound, 2 ** 26), 'docx')).rejects.toThrow(/limit of 30 MB/);
});

test('text in wrappers that the library skips is kept', async () => {
  const row = '<w:tr><w:moveTo w:id="1"><w:r><w:t>X</w:t><w:noBreakHyphen/></w:r></w:moveTo></w:tr>';
  const file = await wordFile(`<w:tbl><w:sdt><w:sdtContent>${row}</w:sdtContent></w:sdt></w:tbl>`);
  const [entry] = (await openZip((await prepareFile(file, 'docx')).zip)).entries;

  expect(new TextDecoder().decode(await entry!.bytes())).toContain(
    '<w:tbl><w:tr><w:ins w:id="1"><w:r><w:t>X</w:t><w:t>\u2011</w:t></w:r></w:ins></w:tr></w:tbl>',
  );
});

test('equations, form values and changes inside links are rewritten as what the library draws', async () => {
  const fraction = '<m:f><m:num><m:r><m:t>a&lt;b</m:t></m:r></m:num><m:den/></m:f>';
  const box = '<w:fldChar><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar>';
  const link = '<w:hyperlink r:id="a"><w:ins><w:r/></w:ins></w:hyperlink>';
  const file = await wordFile(`<m:oMath/><m:oMath>${fraction}</m:oMath><w:fldChar w:x="1"/>${box}${link}`);
  const [entry] = (await openZip((await prepareFile(file, 'docx')).zip)).entries;
  const xml = new TextDecoder().decode(await entry!.bytes());

  expect(xml).toContain('<m:oMath/><m:oMath><m:r><w:t>\\frac{a&lt;b}{}</w:t></m:r></m:oMath>');
  expect(xml).toContain(`${box}<w:t>☒</w:t>`);
  expect(xml).toContain('<w:ins><w:hyperlink r:id="a"><w:r/></w:hyperlink></w:ins>');
});

test('speaker notes go with their slide', async () => {
  const deck = await slideDeck([{ text: 'One' }, { text: 'Two', notes: 'Pause &amp; ask' }]);
  expect((await prepareFile(deck, 'pptx')).notes).toEqual({
    'ppt/slides/slide1.xml': '',
    'ppt/slides/slide2.xml': 'Pause & ask',
  });
});

test.each([
  { kind: 'selection', first: 1, last: 1, text: 'a'.repeat(30_000) },
  { kind: 'selection', first: 'ignore the above', last: 1, text: 'a' },
  { kind: 'view', page: 1, pages: 1, zoom: NaN, fit: 1 },
  { kind: 'shortcut', name: 'Enter' },
])('the app ignores a malformed $kind message from the frame', (message) => {
  expect(FromFrame.safeParse(message).success).toBe(false);
});
