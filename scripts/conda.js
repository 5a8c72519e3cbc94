// The servers that tests run come from conda-forge, unless they are on the PATH already.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ name: string, spec: string, program: string }} CondaProgram `spec` is the package, with any version. */

/** @type {CondaProgram} */
export const SEAWEED = { name: 'SeaweedFS', spec: 'seaweedfs', program: 'weed' };
/** @type {CondaProgram} */
export const GITEA = { name: 'Gitea', spec: 'gitea=1.25', program: 'gitea' };

/** @param {CondaProgram} wanted */
function folderOf({ name }) {
  return fileURLToPath(new URL(`../node_modules/.cache/${name.toLowerCase()}`, import.meta.url));
}

/**
 * @param {CondaProgram} wanted
 * @returns {string | undefined} The program's path.
 */
export function findProgram(wanted) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(folderOf(wanted), 'bin')];
  return folders.map((folder) => join(folder, wanted.program)).find((path) => existsSync(path));
}

/**
 * Ends the process with a message if the program is missing and cannot be installed.
 * @param {CondaProgram} wanted
 */
export function installProgram(wanted) {
  const source = ['--override-channels', '-c', 'conda-forge', wanted.spec];
  /** @param {string} installer */
  const installWith = (installer) => {
    spawnSync(installer, ['create', '--yes', '--quiet', '--prefix', folderOf(wanted), ...source], {
      stdio: 'inherit',
    });
    return findProgram(wanted);
  };
  if (findProgram(wanted) || ['micromamba', 'mamba', 'conda'].some(installWith)) return;
  console.error(
    `These tests need ${wanted.name}, and it could not be found or installed.\n` +
      `Put its \`${wanted.program}\` program on the PATH, or install micromamba, with which this gets it from conda-forge.`,
  );
  process.exit(1);
}
