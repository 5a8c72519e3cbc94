<script lang="ts">
  import { tick } from 'svelte';
  import { on } from 'svelte/events';
  import Keys from '$lib/ui/commands/Keys.svelte';
  import { getFeatures } from '$lib/ui/features.svelte';
  import { Combobox } from '$lib/ui/kit/combobox/combobox.svelte';
  import Listbox from '$lib/ui/kit/combobox/Listbox.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { getShell } from '$lib/ui/state/shell.svelte';
  import { hitsOf, resultsFor, type Result } from './results';
  import { SearchState } from './search-state.svelte';
  import SearchFilters from './SearchFilters.svelte';
  import SearchStatus from './SearchStatus.svelte';

  interface Props {
    listId: string;
    query: string;
    /** The search field. It keeps the focus, and its keys move through this list. */
    field: HTMLInputElement;
    onclose: () => void;
  }

  const { listId, query, field, onclose }: Props = $props();
  const context = { app: getApp(), shell: getShell(), features: getFeatures() };
  const search = new SearchState(context.app, () => query);

  const named = $derived(resultsFor(query, context, search));
  const hits = $derived(hitsOf(search));
  const results = $derived(query.trim() ? [...named, ...hits] : named);
  const combobox = new Combobox({
    query: () => query,
    options: () => results,
    choose: (result) => void run(result),
  });

  async function run({ onselect }: Result): Promise<void> {
    onclose();
    await tick();
    await attempt(onselect);
  }

  $effect(() => on(field, 'keydown', (event) => combobox.handleKey(event)));
</script>

{#if query.trim()}<SearchFilters {search} onchange={() => tick().then(() => field.focus())} />{/if}
<Listbox
  {combobox}
  {field}
  id={listId}
  label="Results"
  aria-busy={search.pending}
  class="min-h-0 scroll-pt-9 scroll-pb-2 overflow-y-auto px-2 pb-2"
  groupOf={(result) => result.group}
  optionClass={(result) => ['gap-2.5', result.snippet && 'h-auto py-1.5']}
  followsPointer
>
  {#snippet children(result)}
    {#if result.icon}<result.icon class="text-muted" />{/if}
    <span class="min-w-0 grow">
      <span class="block truncate">{result.label}</span>
      {#if result.snippet}
        <span dir="auto" class="line-clamp-2 text-xs wrap-anywhere whitespace-normal text-muted">
          {#each result.snippet as { text, marked }, at (at)}
            {#if marked}<mark class="rounded-xs bg-soft font-medium text-accent">
                {text}
              </mark>{:else}{text}{/if}
          {/each}
        </span>
      {/if}
    </span>
    {#if result.hint}<span class="shrink-0 text-xs text-muted">{result.hint}</span>{/if}
    {#if result.chord}<span aria-hidden="true" class="touch:hidden">
        <Keys chord={result.chord} />
      </span>{/if}
  {/snippet}
</Listbox>
{#if query.trim()}<SearchStatus {search} {query} count={results.length} />{/if}
