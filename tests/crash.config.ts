import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:crash`: kills the browser again and again, on one profile. */
export default defineConfig(base, {
  testDir: 'crash',
  testMatch: '*.ts',
  outputDir: '../test-results/crash',
  reporter: 'list',
  workers: 1,
  expect: { timeout: 60_000 },
});
