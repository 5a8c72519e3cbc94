import { defineConfig } from '@playwright/test';
import base from '../playwright.config';
import { findFirefox } from '../scripts/engines.js';

/**
 * `npm run test:firefox`: browser tests in the installed Firefox, driven over WebDriver BiDi.
 * Playwright 1.65 and 1.66 cannot do that: they send a command that Firefox 157 still lacks.
 */
export default defineConfig({
  ...base,
  testDir: '..',
  testIgnore: [],
  grepInvert: /@sealed/,
  outputDir: '../test-results/firefox',
  reporter: [['list'], ['json', { outputFile: '../test-results/firefox.json' }]],
  use: {
    ...base.use,
    browserName: 'firefox',
    channel: 'moz-firefox',
    launchOptions: {
      executablePath: findFirefox(),
      // No name resolves and no proxy is used, and Firefox quits rather than connect beyond this machine.
      firefoxUserPrefs: {
        'network.dns.disabled': true,
        'network.trr.mode': 5,
        'network.proxy.type': 0,
        // The probe of previews must hear what a user's Firefox would send. Automation turns preconnects off.
        'network.http.speculative-parallel-limit': 20,
        'media.peerconnection.ice.loopback': true,
      },
      env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
    },
  },
});
