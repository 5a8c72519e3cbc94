/**
 * Runs Bash fixtures with GNU Bash and records their output: the new ones, and any that the arguments name.
 * Needs GNU coreutils, sed, grep, gawk as awk, column, jq and bc.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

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

const path = join(FIXTURES, 'expected.json');
const known = JSON.parse(readFileSync(path, 'utf8'));
const again = process.argv.slice(2).map((name) => basename(name));
const entries = readdirSync(FIXTURES)
  .filter((name) => name.endsWith('.sh'))
  .map((name) => (name in known && !again.includes(name) ? [name, known[name]] : record(name)));
writeFileSync(path, `${JSON.stringify(Object.fromEntries(entries), null, 1)}\n`);
