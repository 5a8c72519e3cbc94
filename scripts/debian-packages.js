import { spawnSync } from 'node:child_process';
import { run } from './run.js';

/**
 * Installs the Debian packages whose programs are missing, or ends the process with the command that would.
 * @param {Record<string, string>} packages The packages of each program.
 */
export function requirePrograms(packages) {
  const missing = () =>
    Object.entries(packages)
      .filter(([program]) => spawnSync(program, ['--version']).error)
      .map(([, names]) => names)
      .join(' ');

  if (missing() && process.getuid?.() === 0) {
    run(
      `apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${missing()}`,
    );
  }
  if (!missing()) return;
  console.error(
    `This test needs programs that could not be found or installed.\nOn Debian: sudo apt-get install ${missing()}`,
  );
  process.exit(1);
}
