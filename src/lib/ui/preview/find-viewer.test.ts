import { expect, test } from 'vitest';
import { MAX_EDITABLE_BYTES } from '$lib/domain/files';
import { opensInEditor, viewerOf } from './find-viewer';
import type { Viewer } from './viewer-types';

const loader = () => () => Promise.reject(new Error('Not loaded here'));
const markdown: Viewer = { text: loader() };
const csv: Viewer = { text: loader(), bytes: loader() };
const pdf: Viewer = { bytes: loader() };
const tables = [{ viewers: { markdown, csv, pdf } }, {}];

const text = { size: 10 };
const binary = { size: 10, binary: true } as const;
const large = { size: MAX_EDITABLE_BYTES + 1 };

test.each([
  ['data.TSV', undefined, text, csv],
  ['notes.txt', 'markdown', text, markdown],
  ['notes.md', 'text', text, undefined],
  ['latin.md', undefined, binary, markdown],
  ['large.md', undefined, large, undefined],
])('the text of %s, as %s, goes to its viewer', (path, language, revision, viewer) => {
  expect(viewerOf(tables, { path, language, revision })).toEqual(viewer && { takes: 'text', viewer });
});

test.each([
  ['latin.csv', binary, csv],
  ['large.csv', large, csv],
  ['paper.pdf', binary, pdf],
  ['ascii.pdf', text, pdf],
])('%s stays out of the editor, and its bytes go to its viewer', (path, revision, { bytes }) => {
  expect(opensInEditor(tables, { path, revision })).toBe(false);
  expect(viewerOf(tables, { path, revision })).toEqual({ takes: 'bytes', load: bytes });
});

test('text under the name of a kind that nothing shows can be edited', () => {
  expect(opensInEditor(tables, { path: 'export.xls', revision: text })).toBe(true);
});

test('a feature replaces a viewer with one entry', () => {
  const own: Viewer = { bytes: loader() };
  const chosen = viewerOf([...tables, { viewers: { pdf: own } }], { path: 'a.pdf', revision: binary });
  expect(chosen).toEqual({ takes: 'bytes', load: own.bytes });
});
