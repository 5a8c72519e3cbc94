import { withHandle } from '$lib/base/pool';
import type { BaseMove } from '$lib/domain/checkout';
import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
import { toast } from '$lib/ui/kit/toast';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { ownBranchOf, pullRequestOf } from '../checkout-state';
import CommitDialog from './CommitDialog.svelte';
import { describePush, type CommitSource } from './commit-form.svelte';
import PullRequestDialog from './PullRequestDialog.svelte';

/** Shows the Commit dialog. After a branch's first commit, a pull request follows. */
export function openCommit(source: CommitSource): Promise<void> {
  return whileOpen(source, async () => {
    const move = await showDialog(CommitDialog, { source });
    const checkout = workingTreeOf(source.workspace)?.checkout;
    if (!move || !checkout) return;
    if (ownBranchOf(checkout) && !pullRequestOf(checkout)) await openPullRequestDialog(source, move);
    else toast(describePush(move), { topic: 'repository' });
  });
}

export function openPullRequestDialog(source: CommitSource, pushed?: BaseMove): Promise<void> {
  return whileOpen(source, async () => {
    const tree = workingTreeOf(source.workspace);
    if (tree) await showDialog(PullRequestDialog, { source, tree, pushed });
  });
}

/** A dialog outlasts the page that opened it, so it keeps the files open itself. */
function whileOpen({ app, session, workspace }: CommitSource, job: () => Promise<void>): Promise<void> {
  return session
    ? withHandle(app.sessions.open(session.id), job)
    : withHandle(app.sessions.openVolume(workspace.volume.id), job);
}
