import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:example`: adds the feature of CONTRIBUTING.md to a copy of the project, checks and builds that, and uses it. */
export default defineConfig(base, {
  testDir: 'example',
  testMatch: '*.spec.ts',
  outputDir: '../test-results/example',
  reporter: [['list'], ['json', { outputFile: '../test-results/example.json' }]],
  timeout: 900_000,
});
