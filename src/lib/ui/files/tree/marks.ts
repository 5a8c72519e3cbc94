import { foldersOf } from '$lib/domain/paths';
import { absentFiles, changesOf, kindOfChange, type ChangeKind } from '$lib/workspace/checkout/changes';
import type { WorkingTree } from '$lib/workspace/checkout/checkout';
import { ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import type { MissingFile } from './rows';

export type Mark = ChangeKind | 'ignored' | 'holds changes';

/** How the files stand against a checkout's base. All paths are the workspace's. */
export interface Marks {
  tree: WorkingTree;
  /** A folder's path ends in a slash. */
  byPath: Map<string, Mark>;
  /** The deleted files, and those that were never brought in. */
  missing: MissingFile[];
}

export async function marksOf(tree: WorkingTree): Promise<Marks> {
  const { prefix } = tree;
  const changes = changesOf(tree);
  const isIgnored = changes.some(({ before }) => !before) ? await ignoreRulesOf(tree) : undefined;
  const byPath = new Map<string, Mark>();
  const missing = absentFiles(tree);
  for (const change of changes) {
    const path = prefix + change.path;
    const ignored = !change.before && isIgnored?.(change.path);
    byPath.set(path, ignored ? 'ignored' : kindOfChange(change));
    if (change.before && !change.after) missing.push(change.before);
    if (!ignored) for (const folder of foldersOf(path)) byPath.set(`${folder}/`, 'holds changes');
  }
  const ignoredFiles = [...byPath].flatMap(([path, mark]) =>
    mark === 'ignored' ? path.slice(prefix.length) : [],
  );
  for (const folder of new Set(ignoredFiles.flatMap(foldersOf)))
    if (!byPath.has(`${prefix}${folder}/`) && isIgnored?.(`${folder}/`))
      byPath.set(`${prefix}${folder}/`, 'ignored');
  return { tree, byPath, missing: missing.map((base) => ({ path: prefix + base.path, base })) };
}
