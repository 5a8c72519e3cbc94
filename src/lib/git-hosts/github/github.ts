import type { GitHost, HostAccess, HostOptions } from '../host';
import { commit } from './commit';
import { Contents } from './contents';
import { openPullRequest } from './pull-request';
import { RepositoryApi, toCommit } from './repository-api';
import { resolve } from './resolve';
import { listTree } from './tree';

/** A repository on GitHub or GitHub Enterprise. */
export function gitHub(access: HostAccess, options?: HostOptions): GitHost {
  const api = new RepositoryApi(access, options);
  const contents = new Contents(api);
  return {
    async info() {
      const { default_branch: defaultBranch, permissions, archived } = await api.details();
      return { defaultBranch, canPush: Boolean(permissions?.push && !archived) };
    },
    resolve: (name) => resolve(api, name),
    isAncestor: (sha, head) => api.isAncestor(sha, head),
    tree: (sha, limit) => listTree(api, sha, limit),
    readMany: (sha, entries) => contents.readMany(sha, entries),
    read: (sha, entry) => contents.read(sha, entry),
    commit: async (wanted) => toCommit(await commit(api, wanted)),
    openPullRequest: (request) => openPullRequest(api, request),
  };
}
