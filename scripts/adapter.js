import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import staticAdapter from '@sveltejs/adapter-static';
import { listFiles, shortHash } from './fingerprint.js';
import { FIRST_SCREEN_LIMIT, firstScreenFiles, gzippedSize } from './first-screen.js';

const BUILD = 'build';
const VERSION_FILE = '_app/version.json';

/** Hosts often refuse dotfiles, and browsers that run Easel choose the WOFF2 form of every font. */
const NOT_PRECACHED = /^(service-worker\.js|_app\/version\.json)$|(^|\/)\.|\.(map|ttf|woff)$/;

/** The engine for on-device models is large, so it is stored with the first such model instead. */
const DEVICE_ENGINE = /\/wllama\.[^/]*wasm$/;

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
      rewrite('index.html', (html) => preload(makeRelative(html), firstScreen));
      rewrite('service-worker.js', (code) => replaceOrFail(code, 'self.PRECACHE', precacheList()));
      checkSize(gzippedSize(BUILD));
    },
  };
}

/**
 * @param {string} file A path inside the build.
 * @returns {boolean}
 */
export function isPrecached(file) {
  return !NOT_PRECACHED.test(file) && !DEVICE_ENGINE.test(file);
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
  return replaceOrFail(html, '</head>', `${links.join('\n')}\n</head>`);
}

/**
 * Lists the folder itself, since Kit's own list leaves out workers and the files that plugins add.
 * @returns {string}
 */
function precacheList() {
  const entries = listFiles(BUILD)
    .filter(isPrecached)
    .map((file) => ({
      url: file === 'index.html' ? './' : `./${file}`,
      revision: file.startsWith('_app/immutable/') ? null : shortHash(readFileSync(join(BUILD, file))),
    }));
  return JSON.stringify(entries);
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
