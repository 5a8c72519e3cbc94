<!-- @component The branch that a child's work was pushed to, with its pull request. -->
<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import { ownBranchOf, pullRequestOf } from '$lib/features/commits/checkout-state';
  import PullRequestLink from '$lib/features/commits/components/PullRequestLink.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import type { WorkingTree } from '$lib/workspace/checkout/checkout';
  import type { Session } from '$lib/workspace/session';
  import { pushedBranchOf } from '../repository/outcome';

  const { session, tree }: { session: Session; tree: WorkingTree } = $props();

  const app = getApp();
  const branch = $derived(pushedBranchOf(tree));
  const request = $derived(pullRequestOf(tree.checkout));

  async function openPullRequest(): Promise<void> {
    const { openPullRequestDialog } = await import('$lib/features/commits/components/open-commit');
    await openPullRequestDialog({ app, session, workspace: session.workspace });
  }
</script>

{#if branch}
  <div class="flex min-w-0 basis-full flex-wrap items-center gap-x-3 gap-y-2 border-t pt-2">
    <p class="flex min-w-0 grow basis-40 items-center gap-2 text-muted">
      <GitBranch class="shrink-0" />
      <span class="min-w-0 wrap-anywhere">Pushed to <span class="text-ink">{branch}</span></span>
    </p>
    {#if request}
      <PullRequestLink {request} />
    {:else if ownBranchOf(tree.checkout)}
      <Button size="sm" icon={GitPullRequest} onclick={() => attempt(openPullRequest)}>
        Open pull request
      </Button>
    {/if}
  </div>
{/if}
