import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { jqWasm } from '../scripts/jq-wasm.ts';
import { justBash } from '../scripts/just-bash/plugin.ts';

export default defineConfig({
  plugins: [justBash(), jqWasm()],
  resolve: { alias: { $lib: fileURLToPath(new URL('../src/lib', import.meta.url)) } },
  test: {
    include: ['tests/gnu/*.gnu.ts'],
    reporters: ['default', 'json'],
    outputFile: 'test-results/gnu.json',
    // GNU_RUNS decides how long it takes.
    testTimeout: 0,
  },
});
