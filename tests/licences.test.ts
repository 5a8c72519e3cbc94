import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noticeOf } from '../scripts/licences';

const noticeFor = (name: string) => noticeOf(`node_modules/${name}`);
const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const FONTS = Object.keys(devDependencies).filter((name) => /fonts|fontsource/.test(name));

test.each([...FONTS, 'katex'])('the fonts of %s come with their licence', (name) => {
  expect(noticeFor(name)).toMatch(/Copyright.*SIL OPEN FONT LICENSE Version 1\.1/s);
});

test('so do franc and the fonts of pdf.js', () => {
  expect(noticeFor('franc')).toMatch(/Titus Wormer.*Permission is hereby granted/s);
  expect(noticeFor('pdfjs-dist')).toContain('PDFium Authors');
});

test('Typst’s notice has its licence, and names every Rust library that its WebAssembly names', () => {
  const name = '@myriaddreamin/typst-ts-web-compiler';
  const notice = noticeFor(name);
  expect(notice).toContain(`Version ${devDependencies[name]} of this package`);
  expect(notice).toContain('TERMS AND CONDITIONS FOR USE');
  const wasm = readFileSync(`node_modules/${name}/pkg/typst_ts_web_compiler_bg.wasm`, 'latin1');
  const crates = new Set(
    Array.from(wasm.matchAll(/registry\/src\/[^/]+\/([\w-]+?)-\d+\.\d/g), ([, crate]) => crate),
  );
  expect(crates.size).toBeGreaterThan(100);
  expect(notice.split(/[\s,]+/)).toEqual(expect.arrayContaining([...crates]));
});
