import type { Checkout, PullRequest } from '$lib/domain/checkout';
import type { GitHost, NewPullRequest } from '$lib/git-hosts/host';
import { readRedactor } from '$lib/store/device/secrets';
import { checkoutIn, putCheckout } from '$lib/store/documents/stored-checkout';
import type { Volume } from '$lib/workspace/revisions/volume';
import { faultInName, tipOf } from './branches';
import { ownBranchOf } from './checkout-state';
import { withCheckout } from './lock';

/** A title and a description from the commits that were made here on the branch. */
export function describeBranch(checkout: Checkout): { title: string; body: string } {
  const branch = ownBranchOf(checkout);
  const messages = checkout.history.flatMap(({ kind, ref, commit }) =>
    kind === 'commit' && ref?.name === branch && commit ? commit.message.trim() : [],
  );
  const [title = '', ...rest] = messages[0]?.split('\n') ?? [];
  const body = messages.length > 1 ? messages.map((message) => `- ${subjectOf(message)}`) : rest;
  return { title, body: body.join('\n').trim() };
}

export function subjectOf(message: string): string {
  return message.trim().split('\n', 1)[0] ?? '';
}

/** Asking twice is safe, since the host then gives the pull request that is already open. */
export function openPullRequest(
  volume: Volume,
  host: GitHost,
  request: NewPullRequest,
): Promise<PullRequest> {
  return withCheckout(volume, async (checkout) => {
    const { branch, target, title } = request;
    if (!title.trim()) throw new Error('Give the pull request a title.');
    if (target === branch) throw new Error(`A pull request cannot lead from ${branch} to itself.`);
    if ((await readRedactor(volume.store)).json(request) !== request)
      throw new Error('The text holds a key that is stored in Easel. Take it out.');
    if (faultInName(target) ?? !(await tipOf(host, target)))
      throw new Error(`${checkout.name} has no branch named “${target}”.`);
    const pullRequest = await host.openPullRequest(request);
    // Sync may have brought another device's commit meanwhile.
    putCheckout(volume.table, { ...(checkoutIn(volume.table) ?? checkout), pullRequest });
    return pullRequest;
  });
}
