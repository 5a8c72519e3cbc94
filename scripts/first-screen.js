import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

/** Bytes of gzipped script and style. A browser test holds what is really requested to the same limit. */
export const FIRST_SCREEN_LIMIT = 150_000;

/** Kit loads the root layout and the root error page whatever the route. */
const ROOT_NODES = [0, 1];

/**
 * The scripts and styles that `#/` needs before it shows, each after those it depends on.
 * @param {import('@sveltejs/kit').Builder} builder
 * @returns {Promise<string[]>}
 */
export async function firstScreenFiles(builder) {
  /** @type {import('vite').Manifest} */
  const chunks = JSON.parse(readFileSync(join(builder.getClientDirectory(), '.vite/manifest.json'), 'utf8'));
  const nodes = [...ROOT_NODES, ...(await homeNodes(builder))];
  const names = ['entry/start', 'entry/app', ...nodes.map((node) => `nodes/${node}`)];

  /** @type {Set<string>} */
  const files = new Set();
  const seen = new Set();
  /** @param {import('vite').ManifestChunk | undefined} chunk */
  function add(chunk) {
    if (!chunk) throw new Error('A chunk of the first screen is missing from the build manifest.');
    if (seen.has(chunk)) return;
    seen.add(chunk);
    for (const key of chunk.imports ?? []) add(chunks[key]);
    for (const file of [chunk.file, ...(chunk.css ?? [])]) files.add(file);
  }
  for (const name of names) add(Object.values(chunks).find((chunk) => chunk.name === name));
  return [...files];
}

/**
 * Of every script and style that a build's page names.
 * @param {string} folder
 * @returns {number}
 */
export function gzippedSize(folder) {
  const html = readFileSync(join(folder, 'index.html'), 'utf8');
  const files = new Set(html.match(/(?<=["']\.\/)[^"']+\.(js|css)(?=["'])/g));
  return [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
}

/**
 * Kit's numbers for the layouts and the page at `#/`.
 * @param {import('@sveltejs/kit').Builder} builder
 * @returns {Promise<number[]>}
 */
async function homeNodes(builder) {
  /** @type {{ manifest: import('@sveltejs/kit').SSRManifest }} */
  const { manifest } = await import(
    pathToFileURL(join(builder.getServerDirectory(), 'manifest-full.js')).href
  );
  const page = manifest._.routes.find((route) => route.pattern.test('/'))?.page;
  if (!page) throw new Error('No page answers #/.');
  return [...page.layouts, page.leaf].filter((node) => node !== undefined);
}
