import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.js';

/** Only loopback resolves. Names under `.test` lead there too, which gives tests an insecure origin. */
const LOOPBACK_ONLY = 'MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

/** `npm run test:documents` runs these, and installs the programs that judge exported files. */
export const DOCUMENT_SPECS = [
  'src/lib/features/{office,pdf,tables,archives,engines}/**/*.spec.ts',
  'src/lib/features/{formatted,clipboard,review,comments,document-export}/**/*.spec.ts',
  'tests/e2e/{attachments,canvas,markdown,references}.spec.ts',
];

/** `npm run test:apps` runs these, since most of their time goes to compiling pages and loading libraries. */
export const APP_SPECS = ['src/lib/features/{pages,page-check,page-export}/**/*.spec.ts'];

/** `npm run test:repositories` runs these, since they need Git and Gitea, or thousands of files. */
export const REPOSITORY_SPECS = [
  'src/lib/features/{repositories,changes,commits,terminal,quick-open,children}/**/*.spec.ts',
  'tests/e2e/{files,folder}.spec.ts',
];

export default defineConfig({
  // A feature's browser tests lie in its folder.
  testDir: '.',
  testMatch: ['tests/e2e/*.spec.ts', 'src/lib/features/**/*.spec.ts'],
  // `npm run test:scripts` runs the first, since most of their time goes to starting interpreters.
  testIgnore: ['src/lib/features/run-code/*.spec.ts', ...DOCUMENT_SPECS, ...APP_SPECS, ...REPOSITORY_SPECS],
  outputDir: 'test-results/browser',
  fullyParallel: true,
  forbidOnly: true,
  retries: 0,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: [['list'], ['json', { outputFile: 'test-results/browser.json' }]],
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    reducedMotion: 'reduce',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        `--host-resolver-rules=${LOOPBACK_ONLY}`,
        '--no-proxy-server',
        '--disable-gpu',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--no-first-run',
      ],
    },
  },
});
