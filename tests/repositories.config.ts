import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { jqWasm } from '../scripts/jq-wasm.ts';
import { justBash } from '../scripts/just-bash/plugin.ts';

/** `npm run test:repositories`: the work on repositories, judged by Git, Gitea and GitHub's published schemas. */
export default defineConfig({
  plugins: [justBash(), jqWasm()],
  resolve: { alias: { $lib: fileURLToPath(new URL('../src/lib', import.meta.url)) } },
  test: {
    include: ['tests/repositories/*.oracle.ts'],
    reporters: ['default', 'json'],
    outputFile: 'test-results/repositories.json',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    server: { deps: { inline: ['chardetng-wasm'] } },
    setupFiles: ['fake-indexeddb/auto'],
  },
});
