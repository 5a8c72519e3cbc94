import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run screenshots`: every file in tests/screenshots/ is a scene that writes to docs/images/. */
export default defineConfig(base, {
  testDir: 'screenshots',
  testMatch: '*.ts',
  outputDir: '../test-results/screenshots',
  reporter: 'list',
  use: { timezoneId: 'UTC', contextOptions: { reducedMotion: 'reduce' } },
});
