<!-- @component A titled part of a settings section. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, description, children }: { title: string; description?: string; children: Snippet } =
    $props();
</script>

<section class="space-y-4 border-t py-6 first:border-t-0 first:pt-0">
  <div>
    <h2 class="text-base font-semibold">{title}</h2>
    {#if description}<p class="text-muted">{description}</p>{/if}
  </div>
  {@render children()}
</section>
