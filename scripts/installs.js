// npm run test:install: installs the package both ways outside the checkout, and runs the main path on each.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from './run.js';

const root = mkdtempSync(join(tmpdir(), 'easel-installs-'));
process.env.EASEL_INSTALLS = root;

const passed =
  run(`npm pack --silent --pack-destination "${root}"`) &&
  install('tarball', join(root, readdirSync(root)[0] ?? '')) &&
  install('git', `git+${pathToFileURL(process.cwd())}`) &&
  run('playwright test -c tests/install.config.ts');

rmSync(root, { recursive: true });
process.exit(passed ? 0 : 1);

/**
 * @param {string} name
 * @param {string} source
 * @returns {boolean}
 */
function install(name, source) {
  const folder = join(root, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  return run(`cd "${folder}" && npm install --no-audit --no-fund "${source}"`);
}
