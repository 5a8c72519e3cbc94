import * as z from 'zod';
import type { PullRequest } from '$lib/domain/checkout';
import type { NewPullRequest } from '../host';
import { HostError, NoAnswer } from '../http';
import { lacksPermission, type RepositoryApi } from './repository-api';

const pullSchema = z.object({ number: z.number(), html_url: z.url({ protocol: /^https?$/ }) });

export async function openPullRequest(
  api: RepositoryApi,
  { branch, target, title, body }: NewPullRequest,
): Promise<PullRequest> {
  const [owner] = (await api.details()).full_name.split('/');
  const sides = { head: `${owner}:${branch}`, base: target };
  const pull = await api
    .json('/pulls', pullSchema, { body: { ...sides, title, body } })
    .catch(async (error: unknown) => {
      if (error instanceof HostError && api.access.token && lacksPermission(error))
        throw new Error(
          `GitHub did not let the token open a pull request. It needs write access to the Pull requests of ${api.name}.`,
        );
      const mayExist = error instanceof NoAnswer || (error instanceof HostError && error.status === 422);
      if (!mayExist) throw error;
      const [open] = await api.json(
        `/pulls?${new URLSearchParams({ ...sides, state: 'open' })}`,
        z.array(pullSchema),
      );
      if (open) return open;
      // A field that GitHub finds invalid comes with no words of its own.
      for (const name of [target, branch])
        if ((await api.ref(`heads/${name}`)) === 'missing')
          throw new Error(`${api.name} has no branch ${name}.`);
      throw error;
    });
  return { branch, number: pull.number, url: pull.html_url };
}
