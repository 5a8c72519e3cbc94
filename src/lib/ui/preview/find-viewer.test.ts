import { expect, test } from 'vitest';
import { bytesViewerOf, textViewerOf } from './find-viewer';
import { VIEWERS } from './viewers';

const core = { viewers: VIEWERS };

test('a chosen language picks the viewer for text, and the extension picks the one for bytes', () => {
  expect(textViewerOf([core], { path: 'data.TSV' })).toBe(VIEWERS.csv);
  expect(textViewerOf([core], { path: 'notes.txt', language: 'markdown' })).toBe(VIEWERS.markdown);
  expect(textViewerOf([core], { path: 'page.html', language: 'text' })).toBeUndefined();
  expect(textViewerOf([core], { path: 'photo.jpg' })).toBeUndefined();
  expect(bytesViewerOf([core], 'photo.jpg')).toBe(VIEWERS.jpeg.bytes);
  expect(bytesViewerOf([core], 'logo.svg')).toBeUndefined();
});

test('a feature adds a viewer, or replaces one, with one entry', () => {
  const feature = { viewers: { pdf: { ...VIEWERS.png }, csv: { ...VIEWERS.csv } } };
  expect(bytesViewerOf([core, {}], 'paper.pdf')).toBeUndefined();
  expect(bytesViewerOf([core, feature, {}], 'paper.pdf')).toBe(feature.viewers.pdf.bytes);
  expect(textViewerOf([core, feature, {}], { path: 'data.csv' })).toBe(feature.viewers.csv);
});
