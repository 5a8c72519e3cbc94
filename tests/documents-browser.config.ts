import { defineConfig } from '@playwright/test';
import base, { DOCUMENT_SPECS } from '../playwright.config';

/** The browser half of `npm run test:documents`: viewing, writing and exporting documents. */
export default defineConfig(base, {
  testDir: '..',
  testMatch: DOCUMENT_SPECS,
  testIgnore: [],
  outputDir: '../test-results/documents-browser',
  reporter: [['list'], ['json', { outputFile: '../test-results/documents-browser.json' }]],
});
