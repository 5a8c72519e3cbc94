import { defineConfig } from '@playwright/test';
import base, { REPOSITORY_SPECS } from '../playwright.config';

/** The browser half of `npm run test:repositories`: opening, reviewing and committing, and the terminal. */
export default defineConfig(base, {
  testDir: '..',
  testMatch: REPOSITORY_SPECS,
  testIgnore: [],
  outputDir: '../test-results/repositories-browser',
  reporter: [['list'], ['json', { outputFile: '../test-results/repositories-browser.json' }]],
});
