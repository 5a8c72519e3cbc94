/** A workspace on a branch that tests can move. The host is in memory. */
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { MODES, type Checkout } from '$lib/domain/checkout';
import { applyUpdate } from '$lib/features/commits/update/apply-update';
import { fetchUpdate } from '$lib/features/commits/update/fetch-update';
import { undoneWorkIn } from '$lib/features/commits/update/undone-work';
import type { GitHost, TreeEntry } from '$lib/git-hosts/host';
import { HostError } from '$lib/git-hosts/http';
import { blobId } from '$lib/git-hosts/object-id';
import { changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { readEntries } from '$lib/workspace/checkout/open/read-entries';
import type { Session } from '$lib/workspace/session';
import { BASE_COMMIT } from '../checkout';

/** Null deletes a file. */
export type Writes = Record<string, string | Bytes | { content: string; mode: string } | null>;

export async function onMovingBranch({ workspace }: Session, first: Writes, volume = workspace.volume) {
  const commits = new Map<string, { parent?: string; tree: TreeEntry[] }>();
  const contents = new Map<string, Bytes>();
  const branches = new Map<string, string>();
  /** The paths whose contents were asked for. */
  const reads: string[] = [];

  async function push(writes: Writes, branch = 'main', parent = branches.get(branch)) {
    const tree = (commits.get(parent ?? '')?.tree ?? []).filter(({ path }) => !(path in writes));
    for (const [path, file] of Object.entries(writes)) {
      if (file === null) continue;
      const { content, mode } =
        typeof file === 'object' && 'mode' in file ? file : { content: file, mode: MODES.file };
      const bytes = typeof content === 'string' ? encodeText(content) : content;
      const sha = await blobId(bytes);
      contents.set(sha, bytes);
      tree.push({ path, mode, sha, size: bytes.length });
    }
    const sha = `${commits.size + 1}`.padEnd(40, 'a');
    commits.set(sha, { parent, tree: tree.sort((a, b) => (a.path < b.path ? -1 : 1)) });
    branches.set(branch, sha);
    return { ...BASE_COMMIT, sha };
  }

  const read = (entry: TreeEntry) => (reads.push(entry.path), contents.get(entry.sha)!);
  const grewFrom = (commit: string, head?: string): boolean =>
    head !== undefined && (head === commit || grewFrom(commit, commits.get(head)?.parent));
  const host: GitHost = {
    info: async () => ({ defaultBranch: 'main', canPush: true }),
    async resolve(name = 'main') {
      const sha = branches.get(name);
      if (!sha) throw new HostError('No such branch.', 404, '');
      return { ref: { kind: 'branch', name }, commit: { ...BASE_COMMIT, sha } };
    },
    isAncestor: async (commit, head) => grewFrom(commit, head),
    tree: async (commit) => commits.get(commit)!.tree,
    async *readMany(_commit, entries) {
      yield entries.map((entry) => ({ entry, content: read(entry) }));
    },
    read: async (_commit, entry) => read(entry),
    commit: ({ files, branch, parent }) =>
      push(
        Object.fromEntries(files.map(({ path, after }) => [path, after?.content ?? null])),
        branch,
        parent,
      ),
    openPullRequest: () => Promise.reject(new Error('This host has no pull requests.')),
  };

  const commit = await push(first);
  const opened = await readEntries(volume.store, host, commit.sha, await host.tree(commit.sha, Infinity));
  const checkout: Checkout = {
    name: 'tester/demo',
    remote: { host: 'gitea', address: 'http://127.0.0.1:1/api/v1', repository: 'tester/demo' },
    files: opened.files,
    history: [{ kind: 'open', time: Date.now(), commit, ref: { kind: 'branch', name: 'main' }, changes: [] }],
  };
  await addCheckout(volume, { checkout, contents: opened.contents });
  reads.length = 0;

  const tree = () => workingTreeOf(workspace)!;
  return {
    host,
    branches,
    reads,
    push,
    tree,
    opened: commit.sha,
    async update(branch = 'main') {
      const update = await fetchUpdate(tree(), host, branch);
      return update && applyUpdate(volume, update);
    },
    /** Writes as the user, or deletes. */
    async edit(writes: Record<string, string | Bytes | null>) {
      for (const [path, content] of Object.entries(writes))
        if (content === null) workspace.delete(workspace.find(path)!.id);
        else await workspace.write(path, content, { author: 'user' });
    },
    async texts() {
      const files = workspace.files.value.map(
        async ({ id, path }) => [path, await workspace.readText(id)] as const,
      );
      return Object.fromEntries(await Promise.all(files));
    },
    /** For each changed file, why a commit of it would undo the branch's work, or else an empty text. */
    async warnings() {
      const undone = undoneWorkIn(tree().checkout, volume.store.blobs);
      const files = changesOf(tree()).map(async (file) => [file.path, (await undone(file)) ?? ''] as const);
      return Object.fromEntries(await Promise.all(files));
    },
  };
}
