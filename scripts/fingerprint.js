import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

const SOURCE_FOLDERS = ['src', 'static', 'scripts'];
const SOURCE_FILES = ['package-lock.json', 'svelte.config.js', 'tsconfig.json', 'vite.config.ts'];

/**
 * Every file below a folder, as sorted relative paths with forward slashes.
 * @param {string} folder
 * @returns {string[]}
 */
export function listFiles(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort();
}

/**
 * @param {string | Buffer} content
 * @returns {string}
 */
export function shortHash(content) {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

/**
 * Names a build after what it is made from, so that the same sources never look like an update.
 * @returns {string}
 */
export function sourceFingerprint() {
  const paths = SOURCE_FOLDERS.flatMap((folder) => listFiles(folder).map((path) => `${folder}/${path}`));
  const sources = [...SOURCE_FILES, ...paths].filter((path) => !/\.(test|spec)\.ts$/.test(path));
  return shortHash(sources.map((path) => `${path} ${shortHash(readFileSync(path))}`).join('\n'));
}
