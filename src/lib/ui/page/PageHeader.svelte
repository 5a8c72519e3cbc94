<script lang="ts">
  import type { Snippet } from 'svelte';
  import SidebarButton from './SidebarButton.svelte';

  /** `children` are controls at the end of the line. */
  const { title, children }: { title: string; children?: Snippet } = $props();
</script>

<svelte:head><title>{title} · Easel</title></svelte:head>

<header class="flex h-header shrink-0 items-center gap-1 ps-4 pe-2">
  <SidebarButton />
  <h1 class="grow truncate font-semibold">{title}</h1>
  {@render children?.()}
</header>
