import { defineConfig } from '@playwright/test';
import base, { APP_SPECS } from '../playwright.config';

/** `npm run test:apps`: the browser tests of previewing, checking and exporting pages. */
export default defineConfig(base, {
  testDir: '..',
  testMatch: APP_SPECS,
  testIgnore: [],
  outputDir: '../test-results/apps',
  reporter: [['list'], ['json', { outputFile: '../test-results/apps.json' }]],
});
