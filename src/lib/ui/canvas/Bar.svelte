<!-- @component A strip across the canvas that says what is being shown, with buttons to act on it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const {
    children,
    actions,
    warning = false,
  }: { children: Snippet; actions?: Snippet; warning?: boolean } = $props();
</script>

<div
  class={[
    'flex min-h-10 shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b py-1.5 ps-4 pe-2',
    warning ? 'bg-warning-soft' : 'bg-side',
  ]}
>
  {@render children()}
  {#if actions}<div class="ms-auto flex items-center gap-1.5">{@render actions()}</div>{/if}
</div>
