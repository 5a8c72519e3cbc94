<!-- @component The line above the composer: what the agent is doing, or what limits it. -->
<script lang="ts">
  import { online } from 'svelte/reactivity/window';
  import type { Session } from '$lib/workspace/session';
  import { viewOf } from '../state/view.svelte';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
</script>

<div class="flex min-h-7 items-center gap-2 px-3.5 text-xs text-muted">
  {#if view.run?.activity}
    <span class="size-1.5 shrink-0 animate-pulse rounded-full bg-accent"></span>
    <span class="truncate" data-activity>{view.run.activity}</span>
  {:else if online.current === false}
    You are offline. The canvas and local models still work.
  {:else if view.modelInfo?.tools === false}
    This model has no tools. It can chat, but cannot edit the canvas, read files or run code.
  {/if}
</div>
