import * as z from 'zod';
import type { Commit } from '$lib/domain/checkout';
import { encodePath } from '../http';
import type { RepositoryApi } from './repository-api';

/** Spares Gitea a diff for each commit that it gives. */
const WITHOUT_EXTRAS = 'stat=false&files=false&verification=false';

const detailsSchema = z.object({
  message: z.string(),
  author: z.object({ name: z.string(), email: z.string(), date: z.string() }),
});
const idsSchema = z.object({ sha: z.string(), parents: z.array(z.object({ sha: z.string() })) });

export interface CommitWithParents {
  commit: Commit;
  parents: string[];
}

function toCommit(
  ids: z.output<typeof idsSchema>,
  details: z.output<typeof detailsSchema>,
): CommitWithParents {
  const { name, email, date } = details.author;
  return {
    commit: { sha: ids.sha, message: details.message.trimEnd(), author: { name, email }, date },
    parents: ids.parents.map(({ sha }) => sha),
  };
}

/** The answer to a request that makes a commit. */
export const madeCommitSchema = z
  .object({ commit: idsSchema.extend(detailsSchema.shape) })
  .transform(({ commit }) => toCommit(commit, commit));

const commitSchema = idsSchema
  .extend({ commit: detailsSchema })
  .transform((ids) => toCommit(ids, ids.commit));

export function findCommit(api: RepositoryApi, id: string): Promise<CommitWithParents | undefined> {
  return api.find(`/git/commits/${encodePath(id)}?${WITHOUT_EXTRAS}`, commitSchema);
}

/** The newest commits that `head` has and `other` lacks, as many as fit on one page. */
export function commitsOnlyIn(
  api: RepositoryApi,
  head: string,
  other?: string,
): Promise<CommitWithParents[]> {
  const query = new URLSearchParams({ sha: head, ...(other && { not: other }) });
  return api.json(`/commits?${query}&${WITHOUT_EXTRAS}`, z.array(commitSchema));
}
