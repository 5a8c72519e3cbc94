<script lang="ts">
  import '../app.css';
  import type { Snippet } from 'svelte';
  import { createApp, DATABASE, type App } from '$lib/app';
  import { isOlderFormat } from '$lib/store/database';
  import type { UpgradeStep } from '$lib/store/upgrade';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import AppShell from '$lib/ui/shell/AppShell.svelte';
  import CannotStart from '$lib/ui/shell/CannotStart.svelte';

  const { children }: { children: Snippet } = $props();

  let step = $state<UpgradeStep>();

  async function start(): Promise<App> {
    if (await isOlderFormat(DATABASE))
      await (await import('$lib/store/upgrade')).upgrade(DATABASE, (next) => (step = next));
    return createApp();
  }
</script>

{#if isSecureContext}
  {#await start()}
    {#if step}<Lazy quiet load={() => import('$lib/ui/shell/Upgrading.svelte')} props={{ step }} />{/if}
  {:then app}
    <AppShell {app} {children} />
  {:catch error}
    <CannotStart {error} />
  {/await}
{:else}
  <CannotStart />
{/if}
