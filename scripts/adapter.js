import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import staticAdapter from '@sveltejs/adapter-static';
import { listFiles, shortHash } from './fingerprint.js';
import { FIRST_SCREEN_LIMIT, firstScreenFiles, gzippedSize } from './first-screen.js';

const BUILD = 'build';
const VERSION_FILE = '_app/version.json';

/** Hosts often refuse dotfiles, and browsers that run Easel choose the WOFF2 form of every font. */
const NOT_PRECACHED = /^(service-worker\.js|_app\/version\.json|licences\.txt)$|(^|\/)\.|\.(map|ttf|woff)$/;

/** The list of each engine's files, which scripts/engine-manifest.ts writes. */
const ENGINE_MANIFEST = /^_app\/immutable\/engines\.\w+\.json$/;

/**
 * Kit's static adapter, with what makes its output work under any path, offline and within its size limit.
 * @returns {import('@sveltejs/kit').Adapter}
 */
export function adapter() {
  return {
    name: 'easel',
    async adapt(builder) {
      await staticAdapter({ pages: BUILD }).adapt(builder);
      const firstScreen = await firstScreenFiles(builder);
      const manifest = engineManifest();
      rewrite('index.html', (html) => preload(makeRelative(html), firstScreen));
      rewrite('index.html', (html) => addToHead(html, `<meta name="engines" content="./${manifest.file}">`));
      rewrite('service-worker.js', (code) => replaceOrFail(code, 'self.PRECACHE', precacheList()));
      rewrite('service-worker.js', (code) =>
        replaceOrFail(code, 'self.ENGINES', JSON.stringify(manifest.engines)),
      );
      printDownloads();
      checkSize(gzippedSize(BUILD));
    },
  };
}

/**
 * The build's list of engines, and its path inside the build.
 * @returns {{ file: string, engines: import('../src/lib/engines/cache.ts').EngineManifest }}
 */
export function engineManifest() {
  const file = listFiles(BUILD).find((path) => ENGINE_MANIFEST.test(path));
  if (!file) throw new Error('The build has no list of engines.');
  return { file, engines: JSON.parse(readFileSync(join(BUILD, file), 'utf8')) };
}

/**
 * The files that are stored with the app. This lists the folder itself, since Kit's own list leaves out workers and the
 * files that plugins add.
 * @returns {string[]}
 */
export function precachedFiles() {
  const inEngines = new Set(Object.values(engineManifest().engines).flatMap(Object.keys));
  return listFiles(BUILD).filter((file) => !NOT_PRECACHED.test(file) && !inEngines.has(file));
}

/**
 * Kit writes addresses from the root of the origin. Changing them in its script changes the script's hash.
 * @param {string} html
 * @returns {string}
 */
function makeRelative(html) {
  const relative = html.replace(/(["'])\/(?=_app\/)/g, '$1./');
  return replaceOrFail(relative, inlineScriptHash(html), inlineScriptHash(relative));
}

/**
 * @param {string} html
 * @returns {string}
 */
function inlineScriptHash(html) {
  const script = /<script>(.*?)<\/script>/s.exec(html)?.[1] ?? '';
  return createHash('sha256').update(script).digest('base64');
}

/**
 * Asks for the whole first screen at once. Kit alone finds the page's files only after its router has run.
 * @param {string} html
 * @param {string[]} files
 * @returns {string}
 */
function preload(html, files) {
  const links = files
    .filter((file) => !html.includes(`href="./${file}"`))
    .map((file) => `<link href="./${file}" rel="${file.endsWith('.css') ? 'stylesheet' : 'modulepreload'}">`);
  return addToHead(html, links.join('\n'));
}

/**
 * @param {string} html
 * @param {string} tags
 * @returns {string}
 */
function addToHead(html, tags) {
  return replaceOrFail(html, '</head>', `${tags}\n</head>`);
}

/** @returns {string} */
function precacheList() {
  const entries = precachedFiles().map((file) => ({
    url: file === 'index.html' ? './' : `./${file}`,
    revision: file.startsWith('_app/immutable/') ? null : shortHash(readFileSync(join(BUILD, file))),
  }));
  return JSON.stringify(entries);
}

function printDownloads() {
  /** @type {(name: string, files: string[]) => void} */
  const print = (name, files) => {
    const bytes = files.reduce((sum, file) => sum + statSync(join(BUILD, file)).size, 0);
    console.log(`${name}: ${(bytes / 1e6).toFixed(1)} MB in ${files.length} file(s)`);
  };
  print('Stored with the app', precachedFiles());
  for (const [id, files] of Object.entries(engineManifest().engines))
    print(`Engine ${id}`, Object.keys(files));
}

/** @param {number} bytes */
function checkSize(bytes) {
  const summary = `First screen: ${(bytes / 1000).toFixed(1)} kB of gzipped script and style (limit ${FIRST_SCREEN_LIMIT / 1000} kB)`;
  if (bytes <= FIRST_SCREEN_LIMIT) return console.log(summary);
  // The files stay for inspection, but must not pass for an up-to-date build.
  rmSync(join(BUILD, VERSION_FILE));
  throw new Error(`${summary}. Import what an empty chat does not need with import().`);
}

/**
 * @param {string} file
 * @param {(text: string) => string} change
 */
function rewrite(file, change) {
  const path = join(BUILD, file);
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

/**
 * @param {string} text
 * @param {string} before
 * @param {string} after
 * @returns {string}
 */
function replaceOrFail(text, before, after) {
  if (!text.includes(before)) throw new Error(`Expected to find ${before} in Kit's output.`);
  return text.replace(before, () => after);
}
