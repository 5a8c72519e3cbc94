import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** `npm run test:documents`: the readers and writers of documents, judged by LibreOffice and Poppler. */
export default defineConfig({
  resolve: { alias: { $lib: fileURLToPath(new URL('../src/lib', import.meta.url)) } },
  test: {
    include: ['tests/documents/*.oracle.ts'],
    reporters: ['default', 'json'],
    outputFile: 'test-results/documents.json',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
