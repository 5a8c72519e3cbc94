import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLockfile } from './packages';
import pinned from './pinned-wheels.json';

const { packages } = readLockfile(new Uint8Array(readFileSync('node_modules/pyodide/pyodide-lock.json')));

/** The packages that an import of `module` loads. One that is not listed shows as missing. */
function resolve(module: string): string[] {
  const names = new Set(Object.keys(packages).filter((name) => packages[name].imports.includes(module)));
  for (const name of names) for (const needed of packages[name]?.depends ?? []) names.add(needed);
  return [...names].map((name) => (name in packages ? name : `missing ${name}`)).sort();
}

test.each([
  // Many PDFs are encrypted though they need no password, and pypdf looks for a cipher only as it is imported.
  ['pypdf', ['cffi', 'cryptography', 'pycparser', 'pypdf', 'six']],
  ['xlsxwriter', ['xlsxwriter']],
  ['fpdf', ['fonttools', 'fpdf2', 'pillow']],
  ['pptx', ['lxml', 'pillow', 'python-pptx', 'typing-extensions', 'xlsxwriter']],
])('import %s resolves to its package and all that this needs', (module, expected) => {
  expect(resolve(module)).toEqual(expected);
});

test('no pinned wheel needs a package that is not listed', () => {
  const needed = pinned.flatMap(({ imports }) => imports.flatMap(resolve));
  expect(needed.filter((name) => name.startsWith('missing'))).toEqual([]);
});
