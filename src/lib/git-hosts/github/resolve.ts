import type { ResolvedRef } from '../host';
import { HostError } from '../http';
import { pointerSchema, toCommit, type RepositoryApi } from './repository-api';

const COMMIT_ID = /^[0-9a-f]{4,40}$/i;

export async function resolve(api: RepositoryApi, wanted?: string): Promise<ResolvedRef> {
  // This comes first so that a missing repository is not taken for a missing branch.
  const { default_branch: defaultBranch } = await api.details();
  const name = wanted ?? defaultBranch;

  const branch = await api.ref(`heads/${name}`);
  if (branch === 'empty' && name === defaultBranch) return { ref: { kind: 'branch', name } };
  if (branch === 'empty')
    throw new HostError(`${api.name} is empty, so it has no branch, tag or commit “${name}”.`, 404, '');
  if (branch !== 'missing')
    return { ref: { kind: 'branch', name }, commit: toCommit(await api.commit(branch.sha)) };

  let tagged = await api.ref(`tags/${name}`);
  if (typeof tagged === 'object') {
    while (tagged.type === 'tag') tagged = (await api.json(`/git/tags/${tagged.sha}`, pointerSchema)).object;
    if (tagged.type !== 'commit')
      throw new Error(`The tag ${name} names a ${tagged.type}, and not a commit.`);
    return { ref: { kind: 'tag', name }, commit: toCommit(await api.commit(tagged.sha)) };
  }

  const [sha] = COMMIT_ID.test(name) ? await api.history(name.toLowerCase(), 1) : [];
  if (!sha) throw new HostError(`${api.name} has no branch, tag or commit “${name}”.`, 404, '');
  return { ref: { kind: 'commit', name: sha }, commit: toCommit(await api.commit(sha)) };
}
