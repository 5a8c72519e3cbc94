import { expect, test } from 'vitest';
import { splitEngines, type BuiltFile } from '../scripts/engine-split';

/** A chunk made from `src/<name>.ts` that names other files, and imports some of them statically. */
function chunk(
  name: string,
  { loads = [], imports = [] }: { loads?: string[]; imports?: string[] } = {},
): BuiltFile {
  const source = `src/${name}.ts`;
  const text = [...loads, ...imports].map((path) => `import("../${path}")`).join(';');
  return {
    path: `${name}.js`,
    sources: [source],
    entryModule: source,
    text,
    imports,
    isEntry: name === 'app',
  };
}

const asset = (path: string, text = ''): BuiltFile => ({ path, sources: [`lib/${path}`], text });

test('an engine gets all that only it leads to, and shares what the app needs with nobody', () => {
  const files = [
    chunk('app', { loads: ['pdf.js', 'slides.js', 'maps/a.bin'], imports: ['shared.js'] }),
    chunk('shared'),
    chunk('zip'),
    chunk('pdf', { loads: ['worker.js', 'slides.js'], imports: ['shared.js', 'zip.js'] }),
    chunk('slides', { imports: ['zip.js'] }),
    asset('worker.js', 'new URL(`decoder.wasm`,import.meta.url)'),
    asset('decoder.wasm'),
    asset('maps/a.bin'),
    asset('maps/b.bin'),
  ];
  expect(
    splitEngines(files, {
      pdf: { sources: ['src/pdf.ts', 'lib/maps/'] },
      slides: { sources: ['src/slides.ts'] },
    }),
  ).toEqual({
    pdf: ['decoder.wasm', 'maps/a.bin', 'maps/b.bin', 'pdf.js', 'worker.js', 'zip.js'],
    slides: ['slides.js', 'zip.js'],
  });
});

test('a source that is not in the build is refused', () => {
  expect(() => splitEngines([chunk('app')], { pdf: { sources: ['src/pdf.ts'] } })).toThrow(
    'The engine "pdf" names src/pdf.ts, which is not in the build.',
  );
});

test.each([
  ['has a chunk of its own', [chunk('viewer', { imports: ['pdf.js'] }), chunk('pdf')]],
  ['is bundled with its importer', [{ ...chunk('viewer'), sources: ['src/viewer.ts', 'src/pdf.ts'] }]],
])('a static import by a lazy part of the app is refused when the engine %s', (_, files) => {
  const app = chunk('app', { loads: ['viewer.js'] });
  expect(() => splitEngines([app, ...files], { pdf: { sources: ['src/pdf.ts'] } })).toThrow(
    'The app imports src/pdf.ts statically',
  );
});
