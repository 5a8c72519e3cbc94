import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where `npm run test:sync` installs SeaweedFS when the machine has none. */
export const SEAWEED_FOLDER = fileURLToPath(new URL('../node_modules/.cache/seaweedfs', import.meta.url));

/** @returns {string | undefined} SeaweedFS's `weed` program. */
export function findSeaweed() {
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(SEAWEED_FOLDER, 'bin')];
  return folders.map((folder) => join(folder, 'weed')).find((path) => existsSync(path));
}
