import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:sync`: separate browser profiles, paired through a real S3 server. */
export default defineConfig(base, {
  testDir: 'sync',
  testMatch: '*.spec.ts',
  outputDir: '../test-results/sync',
  reporter: [['list'], ['json', { outputFile: '../test-results/sync.json' }]],
  timeout: 240_000,
  // An idle device looks at the bucket every 30 seconds.
  expect: { timeout: 60_000 },
});
