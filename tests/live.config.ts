import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

const launch = base.use!.launchOptions!;

/** `npm run test:live`: real models, which are slow. Unlike the other suites, it can reach any host. */
export default defineConfig(base, {
  testDir: 'live',
  testMatch: process.env.LIVE_GGUF ? '*.ts' : 'server.ts',
  outputDir: '../test-results/live',
  reporter: 'list',
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 300_000 },
  use: {
    launchOptions: { ...launch, args: launch.args!.filter((arg) => !arg.startsWith('--host-resolver')) },
  },
});
