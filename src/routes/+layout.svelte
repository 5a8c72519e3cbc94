<script lang="ts">
  import '../app.css';
  import type { Component, Snippet } from 'svelte';
  import { createApp, DATABASE, type App } from '$lib/app';
  import { UI_FEATURES } from '$lib/features/ui';
  import { isOlderFormat } from '$lib/store/database';
  import type { UpgradeStep } from '$lib/store/upgrade';
  import { Features, setFeatures } from '$lib/ui/features.svelte';
  import AppShell from '$lib/ui/shell/AppShell.svelte';
  import CannotStart from '$lib/ui/shell/CannotStart.svelte';
  import { core } from '$lib/ui/shell/core';
  import { preloadList } from '$lib/ui/shell/preload';

  const { children }: { children: Snippet } = $props();

  const features = setFeatures(new Features([core, ...UI_FEATURES]));

  let step = $state<UpgradeStep>();
  let Upgrading = $state<Component<{ step: UpgradeStep }>>();

  async function start(): Promise<App> {
    preloadList(features);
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
