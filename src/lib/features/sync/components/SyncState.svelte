<script lang="ts">
  import CloudCheck from '@lucide/svelte/icons/cloud-check';
  import CloudUpload from '@lucide/svelte/icons/cloud-upload';
  import { statusOf } from '$lib/sync/status';
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { askToRepair } from './confirmations';
  import CorsRule from './CorsRule.svelte';

  const { sync }: { sync: Sync } = $props();

  const NAMES_SHOWN = 5;

  const { view } = $derived(sync);
  const { state, message } = $derived(statusOf($view));
</script>

{#if state === 'failed'}
  <Notice kind="error" title="Not synced. Your work is saved on this device.">
    {message}
    {#snippet actions()}<Button size="sm" onclick={() => sync.poll()}>Try again</Button>{/snippet}
  </Notice>
  {#if $view.failure?.cors}<CorsRule />{/if}
{:else if state === 'damaged'}
  <Notice kind="error" title="The bucket is damaged.">
    {message}
    {#each $view.damaged.slice(0, NAMES_SHOWN) as name (name)}<p class="mt-1 font-mono text-xs">
        {name}
      </p>{/each}
    {#snippet actions()}<Button size="sm" onclick={() => askToRepair(sync)}>Repair</Button>{/snippet}
  </Notice>
{:else}
  <div class="flex items-center gap-2.5 rounded-xl bg-side py-1.5 ps-3 pe-1.5">
    {#if state === 'synced'}<CloudCheck class="text-accent" />{:else}<CloudUpload class="text-muted" />{/if}
    <p class="grow">{message}</p>
    <Button variant="ghost" onclick={() => sync.poll()}>Sync now</Button>
  </div>
{/if}
