<!-- @component Commit, and after a commit its pull request. -->
<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import type { App } from '$lib/app';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { WorkingTree } from '$lib/workspace/checkout/checkout';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import type { Session } from '$lib/workspace/session';
  import { ownBranchOf, pullRequestOf } from '../checkout-state';
  import PullRequestLink from './PullRequestLink.svelte';

  interface Props {
    app: App;
    workspace: Workspace;
    tree: WorkingTree;
    session?: Session;
  }

  const { app, workspace, tree, session }: Props = $props();
  const request = $derived(pullRequestOf(tree.checkout));

  function show(dialog: 'openCommit' | 'openPullRequestDialog'): void {
    void attempt(async () => (await import('./open-commit'))[dialog]({ app, workspace, session }));
  }
</script>

<Button size="sm" icon={GitCommit} onclick={() => show('openCommit')}>Commit</Button>
{#if request}
  <PullRequestLink {request} />
{:else if ownBranchOf(tree.checkout)}
  <Button size="sm" icon={GitPullRequest} onclick={() => show('openPullRequestDialog')}>
    Open pull request
  </Button>
{/if}
