import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:scripts`: the browser tests of running scripts. */
export default defineConfig(base, {
  testDir: '../src/lib/features/run-code',
  testIgnore: [],
  outputDir: '../test-results/scripts',
  reporter: [['list'], ['json', { outputFile: '../test-results/scripts.json' }]],
});
