<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { UpdateSource } from './open-update';

  const { app, workspace, view }: UpdateSource = $props();

  function update(): void {
    void attempt(async () => (await import('./open-update')).openUpdate({ app, workspace, view }));
  }
</script>

<IconButton icon={RefreshCw} size="sm" label="Update from branch" onclick={update} />
