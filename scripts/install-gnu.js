// Makes sure that the programs are there with which `npm run test:gnu` compares the shell.
import { spawnSync } from 'node:child_process';
import { run } from './run.js';

/** The Debian package of each program. */
const PACKAGES = {
  gawk: 'gawk',
  jq: 'jq',
  bc: 'bc',
  column: 'bsdextrautils',
  diff: 'diffutils',
  find: 'findutils',
  tac: 'coreutils',
};

const missing = () =>
  Object.entries(PACKAGES)
    .filter(([program]) => spawnSync(program, ['--version']).status !== 0)
    .map(([, name]) => name)
    .join(' ');

if (missing() && process.getuid?.() === 0)
  run(`apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y ${missing()}`);

if (missing()) {
  console.error(
    `This test needs GNU tools that could not be found or installed.\nOn Debian: sudo apt-get install ${missing()}`,
  );
  process.exit(1);
}
