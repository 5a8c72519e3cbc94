/** Where a checkout's commits go. The bar reads this too, so it needs no host. */
import { headOf, type Checkout, type PullRequest } from '$lib/domain/checkout';

/** The branch that was opened. A tag or a commit has none. */
export function openedBranchOf({ history: [{ ref }] }: Checkout): string | undefined {
  return ref?.kind === 'branch' ? ref.name : undefined;
}

/** The branch that an earlier commit made, which later ones go to. */
export function ownBranchOf(checkout: Checkout): string | undefined {
  const name = checkout.history.findLast(({ kind }) => kind === 'commit')?.ref?.name;
  return name === headOf(checkout).ref?.name && name !== openedBranchOf(checkout) ? name : undefined;
}

export function isEmptyRepository(checkout: Checkout): boolean {
  return !headOf(checkout).commit;
}

/** The pull request of the branch that commits go to. */
export function pullRequestOf(checkout: Checkout): PullRequest | undefined {
  const { pullRequest } = checkout;
  return pullRequest?.branch === ownBranchOf(checkout) ? pullRequest : undefined;
}
