import { spawnSync } from 'node:child_process';

/**
 * Runs a fixed command line in view of the user, through the shell, which is how Windows finds npm.
 * @param {string} command
 * @returns {boolean} Whether it succeeded.
 */
export function run(command) {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}
