import { sveltekit } from '@sveltejs/kit/vite';
import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'vitest/config';
import { justBash } from './scripts/just-bash/plugin.ts';
import { noServerPages } from './scripts/no-server-pages.ts';
import { sandboxAssets } from './scripts/sandbox-assets.ts';

export default defineConfig({
  plugins: [noServerPages(), justBash(), sandboxAssets(), tailwindcss(), sveltekit()],
  worker: { format: 'es', plugins: () => [justBash()] },
  build: {
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { pluginTimings: false },
      // The root layout and all that it imports go in one file, which compresses far better than fifty.
      output: { codeSplitting: { groups: [{ name: 'first-screen', test: /routes[\\/]\+layout\.svelte$/ }] } },
    },
  },
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    reporters: ['default', 'json'],
    outputFile: 'test-results/unit.json',
    testTimeout: 30_000,
    setupFiles: ['fake-indexeddb/auto'],
  },
});
