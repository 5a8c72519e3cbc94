<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    icon?: LucideIcon;
    children?: Snippet;
    actions?: Snippet;
  }

  const { title, icon: Icon, children, actions }: Props = $props();
</script>

<div class="m-auto flex max-w-sm flex-col items-center gap-1 px-6 py-10 text-center">
  {#if Icon}
    <div class="mb-2 grid size-10 place-items-center rounded-xl bg-hover text-muted"><Icon size={20} /></div>
  {/if}
  <p class="font-medium">{title}</p>
  {#if children}<div class="text-muted wrap-anywhere">{@render children()}</div>{/if}
  {#if actions}<div class="mt-3 flex flex-wrap justify-center gap-2">{@render actions()}</div>{/if}
</div>
