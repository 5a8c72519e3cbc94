/** Finds out what a branch has gained, and reads it. Nothing is stored. */
import {
  headOf,
  isDownloadable,
  type BaseChange,
  type BaseFile,
  type Checkout,
  type Commit,
} from '$lib/domain/checkout';
import { byPath } from '$lib/domain/paths';
import type { GitHost } from '$lib/git-hosts/host';
import { baseOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { forEachAtOnce, packContent, type ReadFiles } from '$lib/workspace/checkout/open/contents';
import { checkTotalSize, MAX_FILES } from '$lib/workspace/checkout/open/limits';
import { readEntries, type ReadOptions } from '$lib/workspace/checkout/open/read-entries';
import { tipOf } from '../branches';

export interface Update {
  /** The commit that the base was at. */
  from?: string;
  branch: string;
  commit: Commit;
  /** The branch did not grow from the base: it was force-pushed, or it is another branch. */
  diverged: boolean;
  /** For each file of the commits that were made here and that the branch lacks, what it was before them. */
  uncommitted: Map<string, BaseFile | undefined>;
  /** How the branch differs from the base. */
  files: BaseChange[];
  contents: ReadFiles['contents'];
}

export class BranchGone extends Error {
  constructor(
    branch: string,
    readonly defaultBranch: string,
  ) {
    super(`The branch ${branch} no longer exists. Your files are as they were.`);
  }
}

/** Gives undefined if the base is at the branch's last commit. */
export async function fetchUpdate(
  tree: WorkingTree,
  host: GitHost,
  branch: string,
  options: ReadOptions = {},
): Promise<Update | undefined> {
  const { checkout, volume } = tree;
  const head = headOf(checkout);
  const from = head.commit?.sha;
  const commit = await tipOf(host, branch);
  if (!commit) {
    // This throws if it is the whole repository that this device cannot see.
    const { defaultBranch } = await host.info();
    if (from) throw new BranchGone(branch, defaultBranch);
    return undefined;
  }
  if (commit.sha === from && branch === head.ref?.name) return undefined;

  const [entries, diverged] = await Promise.all([
    host.tree(commit.sha, MAX_FILES),
    from !== undefined && host.isAncestor(from, commit.sha).then((grew) => !grew),
  ]);
  const base = new Map(checkout.files.map((file) => [file.path, file]));
  const changed = entries.filter(({ path, sha, mode }) => {
    const before = base.get(path);
    return before?.sha !== sha || before.mode !== mode;
  });
  const read = await readEntries(volume.store, host, commit.sha, changed, options);
  await downloadUsed(tree, host, commit.sha, read, options.signal);

  const listed = new Set(entries.map(({ path }) => path));
  const files: BaseChange[] = [
    ...read.files.map((after) => ({ path: after.path, before: base.get(after.path), after })),
    ...checkout.files.flatMap((before) => (listed.has(before.path) ? [] : { path: before.path, before })),
  ].sort(byPath);
  const uncommitted = diverged
    ? await filesOfLostCommits(checkout, host, commit.sha)
    : new Map<string, undefined>();
  return { from, branch, commit, diverged, uncommitted, files, contents: read.contents };
}

/** A binary or large file usually stays on the host, but not one that the workspace has, or had until it was deleted. */
async function downloadUsed(
  tree: WorkingTree,
  host: GitHost,
  commit: string,
  { files, contents }: ReadFiles,
  signal?: AbortSignal,
): Promise<void> {
  const [base, present] = [baseOf(tree), tree.volume.table.index.value.byPath];
  const used = files.filter(
    (file) => isDownloadable(file) && (present.has(file.path) || base.get(file.path)?.hash),
  );
  checkTotalSize('The update', used);
  const download = async (file: BaseFile): Promise<void> => {
    const content = await packContent(await host.read(commit, { ...file, sha: file.sha ?? '' }));
    contents.set(content.blob.hash, content);
    file.hash = content.blob.hash;
    delete file.absence;
  };
  await forEachAtOnce(used, download, signal);
}

async function filesOfLostCommits(
  checkout: Checkout,
  host: GitHost,
  head: string,
): Promise<Update['uncommitted']> {
  const files: Update['uncommitted'] = new Map();
  for (const { kind, commit, changes, diverged } of checkout.history.toReversed()) {
    // What an earlier update found missing has been among the changes since.
    if (diverged) break;
    if (kind !== 'commit' || !commit) continue;
    if (await host.isAncestor(commit.sha, head)) break;
    for (const { path, before } of changes) files.set(path, before);
  }
  return files;
}
