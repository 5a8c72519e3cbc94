import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => [join(folder, 'firefox'), join(folder, 'firefox-esr')]);

/**
 * `npm run test:firefox`: browser tests in the installed Firefox, driven over WebDriver BiDi.
 * Playwright 1.65 and 1.66 cannot do that: they send a command that Firefox 157 still lacks.
 */
export default defineConfig({
  ...base,
  testDir: 'e2e',
  outputDir: '../test-results/firefox',
  reporter: 'list',
  use: {
    ...base.use,
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: {
      executablePath: process.env.FIREFOX_PATH ?? onPath.find(existsSync),
      // No name resolves and no proxy is used, and Firefox quits rather than connect beyond this machine.
      firefoxUserPrefs: { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0 },
      env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
    },
  },
});
