<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { searchOf } from './search-of';
  import type { SearchState } from './search-state.svelte';

  const { search, query, count }: { search: SearchState; query: string; count: number } = $props();

  const filtered = $derived(Object.values(search.filter).some((value) => value !== undefined));
</script>

{#if search.error}
  <Notice kind="error" title="Messages and files could not be searched." class="m-2 shrink-0">
    {search.error}
    {#snippet actions()}
      <Button size="sm" onclick={() => searchOf(search.app).rebuild()}>Rebuild the index</Button>
    {/snippet}
  </Notice>
{:else if count === 0}
  <p role="status" class="px-4 py-8 text-center wrap-anywhere text-muted">
    {search.pending ? 'Searching…' : `Nothing matches “${query}”${filtered ? ' with these filters' : ''}.`}
  </p>
{/if}
{#if search.left > 0}
  <p class="shrink-0 border-t px-4 py-2 text-xs text-muted tabular-nums">
    Indexing your history: {formatCount(search.left)} to go. More results may appear.
  </p>
{/if}
