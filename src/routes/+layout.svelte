<script lang="ts">
  import '../app.css';
  import type { Snippet } from 'svelte';
  import { createApp } from '$lib/app';
  import AppShell from '$lib/ui/shell/AppShell.svelte';
  import CannotStart from '$lib/ui/shell/CannotStart.svelte';

  const { children }: { children: Snippet } = $props();
</script>

{#if isSecureContext}
  {#await createApp() then app}
    <AppShell {app} {children} />
  {:catch error}
    <CannotStart {error} />
  {/await}
{:else}
  <CannotStart />
{/if}
