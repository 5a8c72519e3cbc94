/** Runs each Bash fixture with GNU Bash and records its output. Needs GNU coreutils, sed, grep, awk, jq and bc. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const FIXTURES = 'tests/fixtures/bash';

/** @param {string} name */
function record(name) {
  const cwd = mkdtempSync(join(tmpdir(), 'easel-bash-'));
  const code = readFileSync(join(FIXTURES, name), 'utf8');
  const env = { PATH: process.env.PATH, HOME: cwd, LANG: 'C.UTF-8', TZ: 'UTC' };
  const { stdout, status } = spawnSync('bash', ['-c', code, 'script.sh'], { cwd, env, encoding: 'utf8' });
  rmSync(cwd, { recursive: true });
  return [name, { stdout, exitCode: status }];
}

const names = readdirSync(FIXTURES).filter((name) => name.endsWith('.sh'));
writeFileSync(
  join(FIXTURES, 'expected.json'),
  `${JSON.stringify(Object.fromEntries(names.map(record)), null, 1)}\n`,
);
