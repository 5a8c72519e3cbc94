import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { engineManifest } from '../../../scripts/adapter.js';
import { BUILD } from '../servers/app-server';

const PRECACHE_LIST = /\[\{"url":.*?\}\]/;

/** A lazy chunk that exists in one version alone. */
export const chunkOf = (version: string) => `./_app/immutable/${version}.js`;

/** Replaces a folder's contents with the build, marked as a version of its own, as a deployment would. */
export function publish(folder: string, version: string) {
  rmSync(folder, { recursive: true, force: true });
  copyBuild(folder, version, (path) => !path.endsWith('.wasm'));
  // The list is cut down to what tells versions apart, so that each installs at once.
  const entries = [
    { url: './', revision: version },
    { url: chunkOf(version), revision: null },
  ];
  edit(folder, 'service-worker.js', PRECACHE_LIST, () => JSON.stringify(entries));
}

/** Publishes a version that works offline, in which the version's own chunk is a file of every engine. */
export function publishWithEngines(folder: string, version: string) {
  // Only the chunks of versions and the two files that are edited differ, so the rest is copied once.
  const hashed = join(folder, '_app/immutable');
  const isFirst = !existsSync(hashed);
  if (!isFirst) for (const name of readdirSync(hashed)) if (name.endsWith('.js')) rmSync(join(hashed, name));
  copyBuild(folder, version, (path) => isFirst || !path.endsWith('_app'));
  const { file, engines } = engineManifest();
  const chunk = { [chunkOf(version).slice(2)]: statSync(join(folder, chunkOf(version))).size };
  const manifest = JSON.stringify(
    Object.fromEntries(Object.entries(engines).map(([id, files]) => [id, { ...files, ...chunk }])),
  );
  const manifestFile = `_app/immutable/engines.${version}.json`;
  writeFileSync(join(folder, manifestFile), manifest);
  edit(folder, 'index.html', file, () => manifestFile);
  edit(folder, 'service-worker.js', JSON.stringify(engines), () => manifest);
  edit(folder, 'service-worker.js', PRECACHE_LIST, (list) => {
    // Only the smaller code and styles are kept, so that each version installs quickly.
    const small = (JSON.parse(list) as { url: string }[]).filter(
      ({ url }) => /\.(js|css)$/.test(url) && statSync(join(folder, url)).size < 900_000,
    );
    const own = [
      { url: './', revision: version },
      { url: `./${manifestFile}`, revision: null },
    ];
    return JSON.stringify([...own, ...small]);
  });
}

function copyBuild(folder: string, version: string, filter: (path: string) => boolean) {
  cpSync(BUILD, folder, { recursive: true, filter });
  writeFileSync(join(folder, chunkOf(version)), `export default ${JSON.stringify(version)};`);
  edit(folder, 'index.html', '<html ', () => `<html data-version="${version}" `);
}

function edit(folder: string, file: string, before: string | RegExp, after: (found: string) => string) {
  writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(before, after));
}

export function expectVersion(page: Page, version: string) {
  return expect(page.locator('html')).toHaveAttribute('data-version', version);
}

export const storedForOffline = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', null, {
    timeout: 60_000,
  });
