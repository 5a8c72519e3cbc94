import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

const launch = base.use!.launchOptions!;
const { hostname } = new URL(process.env.EVAL_ADDRESS ?? 'http://localhost');

/** `npm run eval`: a real model does small jobs. The browser reaches that model's host and no other. */
export default defineConfig(base, {
  testDir: 'eval',
  testMatch: 'run.ts',
  outputDir: '../test-results/eval',
  reporter: './eval/reporter.ts',
  workers: 1,
  timeout: 0,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    launchOptions: {
      ...launch,
      args: launch.args!.map((arg) =>
        arg.startsWith('--host-resolver-rules') ? `${arg}, EXCLUDE ${hostname}` : arg,
      ),
    },
  },
});
