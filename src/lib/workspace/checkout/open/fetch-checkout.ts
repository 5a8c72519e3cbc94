import { exactText } from '$lib/base/text';
import { isInstructionsFile, type BaseFile, type Checkout, type Remote } from '$lib/domain/checkout';
import { byPath } from '$lib/domain/paths';
import type { GitHost, HostOptions, ResolvedRef } from '$lib/git-hosts/host';
import type { Store } from '$lib/store/store';
import { hostFor } from '../host-access';
import type { FetchedCheckout } from './add-checkout';
import { MAX_FILES } from './limits';
import { readEntries, type ReadOptions } from './read-entries';

/** Paths that Git refuses to check out. A patch that named one would write outside the repository's files. */
const INVALID_PATH = /(^|\/)(\.\.|\.git)(\/|$)|^\//i;
const MAX_LINK_BYTES = 4096;

/** Reads a repository at a branch, a tag or a commit, or else at its default branch. It stores nothing. */
export async function fetchCheckout(
  store: Store,
  remote: Remote,
  refName: string | undefined,
  options: HostOptions & ReadOptions = {},
): Promise<FetchedCheckout> {
  const host = await hostFor(store, remote, options);
  return fetchFrom(store, host, remote, await host.resolve(refName), options);
}

/** As `fetchCheckout`, for a caller that has connected and found the commit. */
export async function fetchFrom(
  store: Store,
  host: GitHost,
  { host: kind, address, repository }: Remote,
  { ref, commit }: ResolvedRef,
  options: ReadOptions,
): Promise<FetchedCheckout> {
  const entries = commit ? await host.tree(commit.sha, MAX_FILES) : [];
  const invalid = entries.find(({ path }) => INVALID_PATH.test(path));
  if (invalid) throw new Error(`${repository} holds the path ${invalid.path}, which Git does not allow.`);
  const sorted = entries.toSorted(byPath);
  const sha = commit?.sha ?? '';
  const { files, contents } = await readEntries(store, host, sha, sorted, options);
  const link = files.find(({ path, absence }) => absence === 'link' && isInstructionsFile(path));
  if (link) link.target = await targetOf(host, sha, link);
  options.signal?.throwIfAborted();
  const checkout: Checkout = {
    name: repository,
    remote: { host: kind, address, repository },
    files,
    history: [{ kind: 'open', time: Date.now(), commit, ref, changes: [] }],
  };
  return { checkout, contents };
}

/** Many repositories keep their instructions under another name, and link AGENTS.md to that. */
async function targetOf(host: GitHost, commit: string, link: BaseFile): Promise<string | undefined> {
  if (link.size > MAX_LINK_BYTES) return undefined;
  // The repository is worth opening without it too.
  return host.read(commit, { ...link, sha: link.sha ?? '' }).then(exactText, () => undefined);
}
