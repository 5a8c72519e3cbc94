<script lang="ts">
  import '../app.css';
  import type { Component, Snippet } from 'svelte';
  import { createApp, DATABASE, type App } from '$lib/app';
  import { isOlderFormat } from '$lib/store/database';
  import type { UpgradeStep } from '$lib/store/upgrade';
  import AppShell from '$lib/ui/shell/AppShell.svelte';
  import CannotStart from '$lib/ui/shell/CannotStart.svelte';

  const { children }: { children: Snippet } = $props();

  let step = $state<UpgradeStep>();
  let Upgrading = $state<Component<{ step: UpgradeStep }>>();

  async function start(): Promise<App> {
    if (await isOlderFormat(DATABASE)) {
      Upgrading = (await import('$lib/ui/shell/Upgrading.svelte')).default;
      await (await import('$lib/store/upgrade')).upgrade(DATABASE, (next) => (step = next));
    }
    return createApp();
  }
</script>

{#if isSecureContext}
  {#await start()}
    {#if step}<Upgrading {step} />{/if}
  {:then app}
    <AppShell {app} {children} />
  {:catch error}
    <CannotStart {error} />
  {/await}
{:else}
  <CannotStart />
{/if}
