import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import { headOf, type Checkout } from '$lib/domain/checkout';
import type { UiTables } from '$lib/ui/feature';
import type { AppProps } from '$lib/ui/slots';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { ownBranchOf, pullRequestOf } from '../checkout-state';

function repositoryIn({ shell }: AppProps): Checkout | undefined {
  const checkout = shell.view && workingTreeOf(shell.view.session.workspace)?.checkout;
  return checkout?.remote && checkout;
}

function isOnBranch(checkout: Checkout | undefined): boolean {
  return !!checkout?.remote && headOf(checkout).ref?.kind === 'branch';
}

function show(dialog: 'openCommit' | 'openPullRequestDialog'): (props: AppProps) => Promise<void> {
  return async ({ app, shell }) => {
    const session = shell.view?.session;
    if (session)
      await (await import('./open-commit'))[dialog]({ app, session, workspace: session.workspace });
  };
}

export default {
  slots: {
    changesActions: [
      {
        when: ({ workspace }) => workingTreeOf(workspace)?.checkout.remote,
        load: () => import('./CommitButton.svelte'),
      },
    ],
    checkoutActions: [
      { when: ({ tree }) => tree.checkout.remote, load: () => import('./BarButtons.svelte') },
    ],
    checkoutTools: [
      { when: ({ tree }) => isOnBranch(tree.checkout), load: () => import('./UpdateButton.svelte') },
    ],
  },
  tools: { propose_commit: { icon: GitCommit, approve: () => import('./ReviewCommit.svelte') } },
  commands: [
    { label: 'Commit', icon: GitCommit, when: (props) => !!repositoryIn(props), run: show('openCommit') },
    {
      label: 'Open pull request',
      icon: GitPullRequest,
      when(props) {
        const checkout = repositoryIn(props);
        return !!checkout && !!ownBranchOf(checkout) && !pullRequestOf(checkout);
      },
      run: show('openPullRequestDialog'),
    },
    {
      label: 'Update from branch',
      icon: RefreshCw,
      when: (props) => isOnBranch(repositoryIn(props)),
      async run({ app, shell: { view } }) {
        const { openUpdate } = await import('./open-update');
        if (view) await openUpdate({ app, view, workspace: view.session.workspace });
      },
    },
  ],
} satisfies UiTables;
