import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { build } from 'vite';
import { BUILD } from './app-server';

/** A lazy chunk that exists in one version alone. It holds the app's module for updates. */
export const chunkOf = (version: string) => `./_app/immutable/${version}.js`;

/** Replaces a folder's contents with the build, marked as a version of its own, as a deployment would. */
export async function publish(folder: string, version: string) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(BUILD, folder, { recursive: true });
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { $lib: resolve('src/lib') } },
    build: {
      outDir: join(folder, '_app/immutable'),
      emptyOutDir: false,
      lib: { entry: 'src/lib/ui/shell/updates.ts', formats: ['es'], fileName: version },
    },
  });

  const edit = (file: string, before: string | RegExp, after: string) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(before, after));
  const entries = [
    { url: './', revision: version },
    { url: chunkOf(version), revision: null },
  ];
  edit('index.html', '<html ', `<html data-version="${version}" `);
  edit('service-worker.js', /\{"url":"\.\/","revision":"\w+"\}/, JSON.stringify(entries).slice(1, -1));
}

export function expectVersion(page: Page, version: string) {
  return expect(page.locator('html')).toHaveAttribute('data-version', version);
}

export async function loadUpdates(page: Page, version: string) {
  const module = await page.evaluateHandle((chunk) => import(chunk), chunkOf(version));
  await module.evaluate((updates) => updates.keepOfflineCopy());
  return {
    waiting: () => module.evaluate((updates) => updates.updateWaiting.value),
    apply: () => module.evaluate((updates) => updates.applyUpdate()),
  };
}

export const storedForOffline = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', null, {
    timeout: 60_000,
  });
