<!-- @component Commit, in All changes. -->
<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { SlotProps } from '$lib/ui/slots';

  const { app, workspace, session }: SlotProps['changesActions'] = $props();

  async function commit(): Promise<void> {
    const { openCommit } = await import('./open-commit');
    await openCommit({ app, workspace, session });
  }
</script>

<Button variant="primary" icon={GitCommit} aria-haspopup="dialog" onclick={() => attempt(commit)}>
  Commit
</Button>
