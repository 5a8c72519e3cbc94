<!-- @component All changes and Download patch, in a repository's bar. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Button from '$lib/ui/kit/Button.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import type { SlotProps } from '$lib/ui/slots';
  import { showChanges } from './show-changes';

  const { workspace, tree, view }: SlotProps['checkoutActions'] = $props();

  /** A project's page has no conversation to show a panel over. */
  let isOpenHere = $state(false);
  const patch = new Job();

  async function download(): Promise<void> {
    const { downloadPatch } = await import('./download-patch');
    await downloadPatch(tree);
  }
</script>

<Button
  size="sm"
  icon={FileDiff}
  aria-haspopup="dialog"
  onclick={() => (view ? showChanges(view) : (isOpenHere = true))}
>
  All changes
</Button>
<Button
  size="sm"
  icon={Download}
  class="order-last"
  busy={patch.busy}
  onclick={() => patch.run(() => attempt(download))}
>
  Download patch
</Button>
{#if isOpenHere}
  <Lazy
    load={() => import('./AllChanges.svelte')}
    props={{ workspace, onclose: () => (isOpenHere = false) }}
    quiet
  />
{/if}
