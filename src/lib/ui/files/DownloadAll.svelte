<!-- @component Download all, with its progress on a line of its own. Put it in a row that wraps. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { tick } from 'svelte';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Progress from '../kit/Progress.svelte';
  import { ZipDownload } from './zip-download.svelte';

  const { workspace }: { workspace: Workspace } = $props();

  const zip = $derived(ZipDownload.of(workspace));
  let button: HTMLElement | undefined;

  async function cancel(): Promise<void> {
    zip.job.cancel();
    await tick();
    button?.focus();
  }
</script>

<Button
  {@attach (element: HTMLElement) => void (button = element)}
  icon={Download}
  busy={zip.job.busy}
  onclick={() => zip.start()}
>
  Download all
</Button>
{#if zip.job.busy && zip.isSlow && zip.progress}
  {const { done, total } = $derived(zip.progress)}
  <div class="order-last flex basis-full items-center gap-3 py-1">
    <div class="grow space-y-1.5">
      <Progress label="Making the zip" value={done} max={total} />
      <p class="text-xs text-muted tabular-nums">Added {formatCount(done)} of {formatCount(total, 'file')}</p>
    </div>
    <Button size="sm" onclick={cancel}>Cancel</Button>
  </div>
{/if}
