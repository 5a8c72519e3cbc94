/** The rules about folders that `npm run layers` adds to those of dependency-cruiser, which judges single imports. */
import { posix } from 'node:path';

/** Tests count too, since they lie beside the code. */
export const MAX_FILES_IN_FOLDER = 29;

/** @typedef {{ from: string, to: string }} Import */

/**
 * A folder's own files count apart from its subfolders, but a feature counts as one folder.
 * @param {string} file
 * @returns {string}
 */
function folderOf(file) {
  return /^src\/lib\/features\/[^/]+(?=\/)/.exec(file)?.[0] ?? posix.dirname(file);
}

/**
 * Each cycle between folders, as one import for each of its steps.
 * @param {Import[]} imports
 * @returns {Import[][]}
 */
export function folderCycles(imports) {
  /** @type {Map<string, Map<string, Import>>} */
  const steps = new Map();
  for (const step of imports) {
    const [from, to] = [folderOf(step.from), folderOf(step.to)];
    if (from !== to) steps.set(from, (steps.get(from) ?? new Map()).set(to, step));
  }

  /** @type {Import[][]} */
  const cycles = [];
  const finished = new Set();
  /**
   * A depth-first search. An import of a folder that is still on the trail closes a cycle.
   * @param {string} folder
   * @param {Import[]} trail
   */
  function visit(folder, trail) {
    if (finished.has(folder)) return;
    const start = trail.findIndex(({ from }) => folderOf(from) === folder);
    if (start >= 0) return void cycles.push(trail.slice(start));
    for (const [next, step] of steps.get(folder) ?? []) visit(next, [...trail, step]);
    finished.add(folder);
  }
  for (const folder of steps.keys()) visit(folder, []);
  return cycles;
}

/**
 * The folders that hold too many files, each with its count.
 * @param {string[]} files
 * @returns {[string, number][]}
 */
export function crowdedFolders(files) {
  const counts = new Map();
  for (const folder of files.map((file) => posix.dirname(file)))
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > MAX_FILES_IN_FOLDER);
}
