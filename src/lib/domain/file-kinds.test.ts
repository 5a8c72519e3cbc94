import { expect, test } from 'vitest';
import { fileKindOf, isPicture, isSameLanguage, mediaTypeOf } from './file-kinds';

test.each(['photo.JFIF', 'photo.heic', 'photo.heif', 'favicon.ico'])('%s is a picture', (path) => {
  expect(isPicture(path)).toBe(true);
  expect(mediaTypeOf(path)).toMatch(/^image\//);
});

test.each(['a.woff2', 'a.ttf', 'a.ogg', 'a.mov', 'a.pdf', 'a.docx', 'a.xlsm', 'a.pptx', 'a.doc', 'a.zip'])(
  '%s has a media type, and is known not to be text',
  (path) => {
    expect(mediaTypeOf(path)).not.toBe('application/octet-stream');
    expect(fileKindOf({ path })?.binary).toBe(true);
  },
);

test('a workbook with macros is a workbook, and a CommonJS file is a script', () => {
  expect(fileKindOf({ path: 'Budget.XLSM' })?.id).toBe('xlsx');
  expect(mediaTypeOf('lib.cjs')).toBe('text/javascript');
});

test.each(['a.html', 'a.xml'])('%s is given no type that a browser would show as a page', (path) => {
  expect(mediaTypeOf(path)).toBe('application/octet-stream');
});

test.each([
  ['App.jsx', 'javascript', 'jsx'],
  ['App.jsx', 'react', 'jsx'],
  ['App.tsx', 'typescript', 'tsx'],
  ['App.tsx', 'jsx', 'tsx'],
  ['App.jsx', 'text', 'text'],
  ['app.js', 'typescript', 'typescript'],
])('%s with the language %s is %s', (path, language, id) => {
  expect(fileKindOf({ path, language })?.id).toBe(id);
});

test('a fence of JavaScript may hold JSX', () => {
  expect(['js', 'react', 'ts', ''].map((label) => isSameLanguage(label, 'jsx'))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
