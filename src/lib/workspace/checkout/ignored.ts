/** The files of a working tree that are not meant for the repository. */
import type { FileOrigin, WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { isSavedToolOutput } from '../files/tool-output';
import { Gitignores } from '../folder/gitignores';
import type { WorkingTree } from './checkout';

/** Where an isolated child keeps those of its parent's files that are outside the project's repository. */
export const PARENT_FOLDER = 'easel-parent';

const GITIGNORE = '.gitignore';

const ORIGINS: Record<FileOrigin, string> = {
  attachment: 'Attached to a message',
  upload: 'An uploaded file',
  picture: 'A generated picture',
  export: 'An exported document',
  download: 'Saved output of a tool',
  skill: 'A copy of a skill’s file',
};

const FIGURE = /^images\/[^/]+-\d+\.png$/;
const UNTITLED = /^untitled(-\d+)?\.[^/]+$/;
const RESTORED = /^restored(-\d+)?\.txt$/;
const OF_PARENT = new RegExp(`^${PARENT_FOLDER}(-\\d+)?/`);
const PYTHON_CACHE = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache)\//;

/** Tells whether the `.gitignore` files name a path, which is from the repository's root. A file of the base is never ignored. */
export function ignoreRulesOf(tree: WorkingTree): Promise<(path: string) => boolean> {
  const { table, store } = tree.volume;
  return ignoreRulesIn(tree, table.index.value.byPath.values(), ({ revision }) =>
    store.blobs.text(revision.hash),
  );
}

/** As `ignoreRulesOf`, where these files stand in for the volume's. */
export async function ignoreRulesIn<File extends { path: string }>(
  { checkout }: WorkingTree,
  files: Iterable<File>,
  read: (file: File) => Promise<string>,
): Promise<(path: string) => boolean> {
  const texts = new Map(checkout.gitignores?.map(({ path, text }) => [path, text]));
  for (const file of [...files])
    if (baseName(file.path) === GITIGNORE) texts.set(file.path, await read(file));

  const rules = new Gitignores();
  for (const [path, text] of [...texts].sort(([a], [b]) => a.length - b.length))
    rules.add(path.slice(0, -GITIGNORE.length), text);
  const tracked = new Set(
    checkout.files.flatMap(({ path, absence }) => (absence === 'excluded' ? [] : path)),
  );
  return (path) => !tracked.has(path) && rules.ignores(path);
}

/**
 * If a new file is an attachment or Easel's own output, says which, for the user to read. `file` is the volume's, so its
 * path is from the repository's root.
 */
export function describeByproduct(file: WorkspaceFile): string | undefined {
  const { path, origin, revision } = file;
  if (OF_PARENT.test(path)) return 'A file of the parent conversation';
  if (origin) return ORIGINS[origin];
  if (isSavedToolOutput(file)) return ORIGINS.download;
  if (revision.author === 'script' && FIGURE.test(path)) return 'A figure from a script';
  if (revision.author === 'import' && RESTORED.test(path)) return 'Text restored from a backup';
  if (UNTITLED.test(path)) return 'An untitled canvas';
  return PYTHON_CACHE.test(path) ? 'A cache of Python' : undefined;
}
