<!-- @component Download patch, in a repository's bar. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { SlotProps } from '$lib/ui/slots';

  const { tree }: SlotProps['checkoutTools'] = $props();

  const patch = new Job();

  async function download(): Promise<void> {
    const { downloadPatch } = await import('./download-patch');
    await downloadPatch(tree);
  }
</script>

<IconButton
  icon={Download}
  size="sm"
  label="Download patch"
  busy={patch.busy}
  onclick={() => patch.run(() => attempt(download))}
/>
