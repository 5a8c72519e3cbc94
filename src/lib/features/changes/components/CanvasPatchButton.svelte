<!-- @component Downloads the difference that the canvas shows between two contents of one file. -->
<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { SlotProps } from '$lib/ui/slots';

  const { open, before, after }: SlotProps['diffActions'] = $props();

  async function download(): Promise<void> {
    const { downloadFilePatch } = await import('./download-patch');
    await downloadFilePatch(open.workspace, { id: open.id, path: open.file.path, before, hash: after });
  }
</script>

<IconButton icon={FileDiff} size="sm" label="Download patch" onclick={() => attempt(download)} />
