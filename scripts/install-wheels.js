// Downloads with pip the wheels that the tests of Python packages serve: Easel's pinned ones, and some stand-ins.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { requirePrograms } from './debian-packages.js';
import { PYTEST_WHEELS, STAND_INS, WHEEL_FOLDER } from './wheels.js';

/** @type {{ file_name: string }[]} */
const pinned = JSON.parse(readFileSync('src/lib/sandbox/python/pinned-wheels.json', 'utf8'));
const { info } = JSON.parse(readFileSync('node_modules/pyodide/pyodide-lock.json', 'utf8'));

const missing = () =>
  [...pinned.map(({ file_name }) => file_name), ...Object.values({ ...STAND_INS, ...PYTEST_WHEELS })].filter(
    (file) => !existsSync(join(WHEEL_FOLDER, file)),
  );

if (missing().length > 0) {
  requirePrograms({ pip3: 'python3-pip' });
  const target = ['--python-version', info.python, '--platform', `pyemscripten_${info.abi_version}_wasm32`];
  const options = ['--quiet', '--no-deps', '--only-binary', ':all:', '--dest', WHEEL_FOLDER, ...target];
  // A wheel's name begins with its package and version.
  const requirements = missing().map((file) => file.split('-', 2).join('=='));
  spawnSync('pip3', ['download', ...options, ...requirements], { stdio: 'inherit' });
}

if (missing().length > 0) {
  console.error(`This test needs these wheels, which pip could not download:\n${missing().join('\n')}`);
  process.exit(1);
}
