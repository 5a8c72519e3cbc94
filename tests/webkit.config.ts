import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:webkit`: the probe of previews in WebKitGTK. Playwright only runs the test, which drives it over WebDriver. */
export default defineConfig({
  ...base,
  testDir: 'webkit',
  testMatch: '*.spec.ts',
  outputDir: '../test-results/webkit',
  reporter: [['list'], ['json', { outputFile: '../test-results/webkit.json' }]],
});
