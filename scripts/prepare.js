// Installs and builds, each only if it is out of date. It runs on a fresh clone, so it imports no package.
import { existsSync, readFileSync } from 'node:fs';
import { sourceFingerprint } from './fingerprint.js';
import { run } from './run.js';

/** npm hands its own flags down, and those of `npm install -g` or `npm pack --dry-run` would undo this. */
const INSTALL = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --global=false --dry-run=false';

if (!isInstalled() && !run(INSTALL)) process.exit(1);
if (!isBuilt() && !run('npm run build')) process.exit(1);

/** @returns {boolean} */
function isInstalled() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  return Object.entries(packages)
    .filter(([folder, { optional }]) => folder && !optional)
    .every(([folder, { version }]) => versionIn(`${folder}/package.json`) === version);
}

/** @returns {boolean} */
function isBuilt() {
  return versionIn('build/_app/version.json') === sourceFingerprint();
}

/**
 * @param {string} path
 * @returns {string | undefined}
 */
function versionIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).version : undefined;
}
