<!-- @component Opens the Commit dialog for a commit that an agent has proposed. The agent's call ends once that is pushed. -->
<script lang="ts">
  import { withHandle } from '$lib/base/pool';
  import type { Approval } from '$lib/domain/run';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';

  const { conversation, approval }: { conversation: string; approval: Approval } = $props();
  const app = getApp();

  function review(): Promise<void> {
    const proposed = approval.detail;
    return withHandle(app.sessions.open(conversation), async (session) => {
      const { openCommit } = await import('./open-commit');
      await openCommit({ app, session, workspace: session.workspace, proposed });
    });
  }
</script>

<Button variant="primary" onclick={() => attempt(review)}>Review and commit</Button>
