import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run bench`: one scenario at a time, each in a new profile on disk. */
export default defineConfig<{ onDisk: boolean }>(base, {
  testDir: 'bench',
  testMatch: '*.bench.ts',
  outputDir: '../test-results/bench',
  workers: 1,
  timeout: 600_000,
  reporter: [['dot'], ['./bench/table.ts']],
  use: { onDisk: true, screenshot: 'off' },
});
