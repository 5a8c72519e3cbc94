import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `npm run test:install`: the main path, served by each command that scripts/installs.js has installed. */
export default defineConfig<{ command: string }>({
  ...base,
  testDir: 'e2e',
  testMatch: 'main-path.spec.ts',
  outputDir: '../test-results/install',
  reporter: 'list',
  projects: ['tarball', 'git'].map((name) => ({
    name,
    use: { command: join(process.env.EASEL_INSTALLS ?? '', name, 'node_modules/.bin/easel') },
  })),
});
