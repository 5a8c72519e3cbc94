import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { BUILD } from '../servers/app-server';

/** A lazy chunk that exists in one version alone. */
export const chunkOf = (version: string) => `./_app/immutable/${version}.js`;

/** Replaces a folder's contents with the build, marked as a version of its own, as a deployment would. */
export function publish(folder: string, version: string) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(BUILD, folder, { recursive: true, filter: (path) => !path.endsWith('.wasm') });
  writeFileSync(join(folder, chunkOf(version)), `export default ${JSON.stringify(version)};`);

  const edit = (file: string, before: string | RegExp, after: string) =>
    writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(before, after));
  // The list is cut down to what tells versions apart, so that each installs at once.
  const entries = [
    { url: './', revision: version },
    { url: chunkOf(version), revision: null },
  ];
  edit('index.html', '<html ', `<html data-version="${version}" `);
  edit('service-worker.js', /\[\{"url":.*?\}\]/, JSON.stringify(entries));
}

export function expectVersion(page: Page, version: string) {
  return expect(page.locator('html')).toHaveAttribute('data-version', version);
}

export const storedForOffline = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', null, {
    timeout: 60_000,
  });
