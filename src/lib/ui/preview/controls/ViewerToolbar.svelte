<!-- @component The strip above a viewer that holds its controls. They wrap onto a second line in a narrow pane. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div
  class="flex min-h-10 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b bg-page px-2 py-1 select-none"
>
  {@render children()}
</div>
