import { markdown } from '@codemirror/lang-markdown';
import { EditorState } from '@codemirror/state';
import { expect, test, vi } from 'vitest';
import { toBase64 } from '$lib/base/bytes';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { PastedHtml } from './html/convert';
import { linkOver, optionsAt, plainPaste, richPaste, type Pasted, type PasteResult } from './paste';
import type { Destination } from './pictures';
import { isLiteral } from './place';

vi.mock('./converter', () => ({
  withPastedHtml: (html: string, plain: string, use: (pasted: PastedHtml) => unknown) =>
    use(new PastedHtml(html, plain)),
}));

const PNG = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 1, 2]);
const TABLE = '<table><tr><td>a</td><td>b</td></tr></table>';
const LIST = '<ul><li>a</li><li>b</li></ul>';

/** A text in which ‸ marks the cursor, or each end of the selection. */
function at(marked: string) {
  const doc = marked.replaceAll('‸', '');
  const from = marked.indexOf('‸');
  const range = { from, to: Math.max(from, marked.lastIndexOf('‸') - 1) };
  const state = EditorState.create({ doc, extensions: markdown() });
  const apply = ({ fit }: PasteResult) => state.update({ changes: fit(state, range) }).newDoc.toString();
  return { state, range, apply };
}

const paste = (pasted: Partial<Pasted>, destination = {} as Destination, { state, range } = at('‸')) =>
  richPaste(destination, { text: '', html: '', rtf: '', pictures: [], ...pasted }, () =>
    optionsAt(state, range),
  );

test.each([
  ['One ‸two', '<b>new</b>', 'One **new** two', 'new '],
  ['One‸ two', '<h2>Head</h2>', 'One\n\n## Head\n\n two'],
  ['One\n‸\nTwo', TABLE, 'One\n\n| a | b |\n| --- | --- |\n\nTwo'],
  ['> One‸', '<p>a</p><p>b</p>', '> Onea\n>\n> b'],
  ['1. One\n   - ‸', LIST, '1. One\n   - a\n   - b'],
  ['| h |\n| - |\n| ‸ |', LIST, '| h |\n| - |\n| • a<br>• b |'],
  ['| h |‸\n| - |\n| c |', LIST, '| h |\n| - |\n| c |\n\n- a\n- b'],
])('HTML fits into %j', async (before, html, after, text = '') => {
  expect(at(before).apply(await paste({ html, text }, undefined, at(before)))).toBe(after);
});

test.each([
  ['| h |\n| - |\n| ‸ |', 'a|b\tc\r\nd\\\r\n', '| h |\n| - |\n| a\\|b c<br>d\\\\ |'],
  ['| h |\n| - |‸', '\n| row |', '| h |\n| - |\n| row |'],
  ['a | ‸b', 'x|\ny', 'a | x|\nyb'],
])('plain text fits into %j', (before, text, after) => {
  expect(at(before).apply(plainPaste(text))).toBe(after);
});

test.each([
  ['```\n‸\n```', true],
  ['```js\na‸', true],
  ['```\na\n```‸', false],
  ['`a‸`', true],
  ['`a`‸', false],
  ['‸`a`', false],
  ['[a](‸https://a.test‸)', true],
  ['[a](‸)', true],
])('whether a paste into %j is plain', (marked, expected) => {
  const { state, range } = at(marked);
  expect(isLiteral(state, range)).toBe(expected);
});

test.each([
  ['‸# the [site ‸', 'https://a.test/(1)\n', '[the \\[site](https://a.test/%281%29)'],
  ['‸https://b.test‸', 'https://a.test', undefined],
  ['[‸words‸](b.md)', 'https://a.test', undefined],
  ['‸a\nb‸', 'https://a.test', undefined],
  ['‸a‸', 'javascript:alert(1)', undefined],
])('an address pasted over %j', (marked, address, link) => {
  const { state, range } = at(marked);
  expect(linkOver(state, range, address)?.insert).toBe(link);
});

test('pictures are saved once beside the document, and the picture of copied text is not', async () => {
  const { workspace } = (await startWithFiles({ 'notes/my plan.md': '' })).session;
  const destination = { workspace, path: 'notes/my plan.md' };
  const text = async (pasted: Partial<Pasted>) => at('‸').apply(await paste(pasted, destination));
  const pictures = [new File([PNG, 'other'], 'image.png')];

  expect(
    await text({ html: `<p>A <img alt="B" src="data:image/png;base64,${toBase64(PNG)}"></p>`, pictures }),
  ).toBe('A ![B](my-plan-picture.png)');
  const fromWord = { html: '<p>A <img alt="B" src="file:///C:/clip_image001.png"></p>' };
  const rtf = '{\\pict\\picw1\\pngblip\\bliptag-1{\\*\\blipuid 0a}89504e\r\n470102}';
  expect(await text({ ...fromWord, rtf })).toBe('A ![B](my-plan-picture.png)');
  expect((await paste(fromWord, destination)).note).toContain('A picture did not come');
  expect(await text({ html: '<img src="https://a.test/a.png">', pictures })).toBe(
    '![Picture](my-plan-picture-2.png)',
  );
  expect(await text({ pictures: [new File([PNG, '!'], 'Cat (1).png')] })).toBe(
    '![Cat (1)](Cat%20%281%29.png)',
  );
  expect(workspace.files.value.map(({ path }) => path)).toEqual([
    'notes/Cat (1).png',
    'notes/my plan.md',
    'notes/my-plan-picture-2.png',
    'notes/my-plan-picture.png',
  ]);
});
