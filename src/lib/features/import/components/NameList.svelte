<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';

  const AT_FIRST = 8;
  const STEP = 500;

  const { entries }: { entries: { name: string; reason?: string }[] } = $props();
  let shown = $state(AT_FIRST);
</script>

<ul class="mt-1 grid gap-1">
  {#each entries.slice(0, shown) as { name, reason }, index (index)}
    <li><bdi>{name}</bdi>{reason ? `: ${reason}` : ''}</li>
  {/each}
</ul>
{#if entries.length > shown}
  <Button size="sm" class="mt-2" onclick={() => (shown += STEP)}>
    Show {formatCount(Math.min(STEP, entries.length - shown))} more
  </Button>
{/if}
