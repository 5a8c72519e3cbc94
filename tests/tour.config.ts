import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:tour`: every screen, checked and photographed at three sizes and in both themes. */
export default defineConfig(base, {
  testDir: 'tour',
  testMatch: '*.ts',
  outputDir: '../test-results/tour-failures',
  reporter: 'list',
  timeout: 240_000,
  projects: [
    { name: 'desktop' },
    {
      name: 'phone',
      testIgnore: 'keyboard.ts',
      use: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
    },
    // What a window of 1280 by 720 pixels leaves to the page at 200%.
    {
      name: 'zoom',
      testIgnore: 'keyboard.ts',
      use: { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 },
    },
  ],
});
