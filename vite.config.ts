import { fileURLToPath } from 'node:url';
import { sveltekit } from '@sveltejs/kit/vite';
import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vitest/config';
import { engineManifest } from './scripts/engine-manifest.ts';
import { jqWasm } from './scripts/jq-wasm.ts';
import { justBash } from './scripts/just-bash/plugin.ts';
import { licences } from './scripts/licences.ts';
import { noServerPages } from './scripts/no-server-pages.ts';
import { pageLibraries } from './scripts/page-libraries/plugin.ts';
import { pdfjsFormFixes, sharedWorkerAssets } from './scripts/pdfjs.ts';
import { relayInDevelopment } from './scripts/relay-in-development.ts';
import { sandboxAssets } from './scripts/sandbox-assets.ts';
import { splitLibraries } from './scripts/split-libraries.ts';
import { typstWasm, typstWithoutEval } from './scripts/typst.ts';

const ENTITY_DECODER = fileURLToPath(import.meta.resolve('decode-named-character-reference'));
const QUICK_ICON = fileURLToPath(new URL('src/lib/ui/kit/icons/Icon.svelte', import.meta.url));
const PLAIN_LOGGER = fileURLToPath(import.meta.resolve('lib0/logging'));

export default defineConfig({
  plugins: [
    noServerPages(),
    splitLibraries(),
    justBash(),
    jqWasm(),
    typstWasm(),
    sandboxAssets(),
    pageLibraries(),
    engineManifest(),
    licences({ write: true }),
    relayInDevelopment(),
    tailwindcss(),
    sveltekit(),
    sharedWorkerAssets(),
  ],
  worker: { format: 'es', plugins: () => [justBash(), pdfjsFormFixes(), typstWithoutEval(), licences()] },
  resolve: {
    alias: [
      // Dexie's default build is compiled for browsers that cannot run Easel, and is larger.
      { find: /^dexie$/, replacement: 'dexie/dist/modern/dexie.mjs' },
      // Its build for browsers needs a page, and pasted HTML is converted in a worker.
      { find: /^decode-named-character-reference$/, replacement: ENTITY_DECODER },
      // This is how each of Lucide's icons imports the component that draws it.
      { find: /^\.\.\/Icon\.svelte$/, replacement: QUICK_ICON },
      // Yjs logs two warnings. The browser's logger would bring DOM helpers and a schema library to colour them.
      { find: /^lib0\/logging$/, replacement: PLAIN_LOGGER },
    ],
  },
  build: {
    reportCompressedSize: false,
    // Lists of what each lazy part imports would cost the first screen 3 kB, and the service worker stores it all anyway.
    modulePreload: { resolveDependencies: () => [] },
    // A font inside the style sheet would be fetched by everyone, whichever scripts they read.
    assetsInlineLimit: (file) => (file.endsWith('.woff2') ? false : undefined),
    rolldownOptions: {
      checks: { pluginTimings: false },
      // Svelte defines a class for custom elements as it loads, and Easel has none.
      treeshake: { moduleSideEffects: [{ test: /svelte[\\/].*custom-element\.js$/, sideEffects: false }] },
      output: {
        codeSplitting: {
          groups: [
            // What every page needs, with all that it imports, goes in one file, which compresses far better than fifty.
            {
              name: 'first-screen',
              test: /(routes[\\/]\+(layout|error)\.svelte|hooks\.client\.ts|generated[\\/]root\.js)$/,
              priority: 1,
            },
            // The tables of all features are needed at the same moment, so they come in one request.
            { name: 'tables', test: /(components|shell)[\\/]tables\.ts$/ },
            // An icon that two panels share would otherwise be a request of its own.
            { name: 'icons', test: /@lucide[\\/]svelte[\\/]/, minShareCount: 2 },
          ],
        },
      },
    },
  },
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    reporters: ['default', 'json'],
    outputFile: 'test-results/unit.json',
    testTimeout: 30_000,
    // The default leaves a core free, which on two is half of them.
    maxWorkers: '100%',
    // Node cannot import its WebAssembly as a module, so Vite has to.
    server: { deps: { inline: ['chardetng-wasm'] } },
    setupFiles: ['fake-indexeddb/auto'],
  },
});
