import type { Checkout, Remote } from '$lib/domain/checkout';
import type { HostOptions } from '$lib/git-hosts/host';
import type { Store } from '$lib/store/store';
import { hostFor } from '../host-access';
import type { FetchedCheckout } from './add-checkout';
import { MAX_FILES } from './limits';
import { readEntries, type ReadOptions } from './read-entries';

/** Reads a repository at a branch, a tag or a commit, or else at its default branch. It stores nothing. */
export async function fetchCheckout(
  store: Store,
  remote: Remote,
  refName: string | undefined,
  options: HostOptions & ReadOptions = {},
): Promise<FetchedCheckout> {
  const host = await hostFor(store, remote, options);
  const { ref, commit } = await host.resolve(refName);
  const entries = commit ? await host.tree(commit.sha, MAX_FILES) : [];
  const sorted = entries.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const { files, contents } = await readEntries(store, host, commit?.sha ?? '', sorted, options);
  const checkout: Checkout = {
    name: remote.repository,
    remote: { host: remote.host, address: remote.address, repository: remote.repository },
    files,
    history: [{ kind: 'open', time: Date.now(), commit, ref, changes: [] }],
  };
  return { checkout, contents };
}
