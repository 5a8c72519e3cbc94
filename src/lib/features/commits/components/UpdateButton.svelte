<script lang="ts">
  import ArrowDownToLine from '@lucide/svelte/icons/arrow-down-to-line';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { UpdateSource } from './open-update';

  const { app, workspace, view }: UpdateSource = $props();

  function update(): void {
    void attempt(async () => (await import('./open-update')).openUpdate({ app, workspace, view }));
  }
</script>

<Button size="sm" icon={ArrowDownToLine} onclick={update}>Update from branch</Button>
