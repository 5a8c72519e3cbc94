import { expect, test } from 'vitest';
import { startWithFiles } from '../../../../../tests/support/file-tools';
import { illustratedFiles } from '../../../../../tests/support/samples/office/illustrated';

const FILES = illustratedFiles();

// Node cannot decode a picture, so features/office/office.spec.ts tests that one reaches the model.
test('read_file says how to see a picture in a document, and where there is none', async () => {
  const { use } = await startWithFiles(FILES);
  expect((await use('read_file', { path: 'a.docx' })).output).toMatch(/!\[Plan\].*a\.docx#picture=1/s);
  for (const input of [{ path: 'a.docx#picture=2' }, { path: 'a.pptx', pages: '1', as_image: true }])
    expect((await use('read_file', input)).output).toContain('has no picture there');
});

test('a model without vision gets the text, and both it and the user are told why', async () => {
  const { use } = await startWithFiles(FILES, { vision: false });
  const { images, output, title } = await use('read_file', { path: 'a.docx#picture=1' });

  expect(images).toBeUndefined();
  for (const text of [output, title]) expect(text).toContain('cannot see pictures');
});
