<script lang="ts">
  import { tick } from 'svelte';
  import { on } from 'svelte/events';
  import Keys from '$lib/ui/commands/Keys.svelte';
  import { indexAfterKey, isComposing, isSubmitEnter } from '$lib/ui/kit/keys';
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
    /** Keeps the focus while its keys steer this list. */
    field: HTMLInputElement;
    onclose: () => void;
  }

  const { listId, query, field, onclose }: Props = $props();
  const context = { app: getApp(), shell: getShell() };
  const search = new SearchState(context.app, () => query);

  const named = $derived(resultsFor(query, context, search));
  const hits = $derived(hitsOf(search));
  const results = $derived(query.trim() ? [...named, ...hits] : named);
  /** A choice holds only for the query that it was made under. */
  let choice = $state({ query: '', index: 0 });
  const active = $derived(choice.query === query ? Math.min(choice.index, results.length - 1) : 0);

  async function run({ onselect }: Result): Promise<void> {
    onclose();
    await tick();
    await attempt(onselect);
  }

  function steer(event: KeyboardEvent): void {
    if (isComposing(event) || !results[active]) return;
    const index = event.key.startsWith('Arrow')
      ? indexAfterKey(event.key, active, results.length)
      : undefined;
    if (index !== undefined) choice = { query, index };
    else if (isSubmitEnter(event)) void run(results[active]);
    else return;
    event.preventDefault();
  }

  $effect(() => on(field, 'keydown', steer));

  $effect(() => {
    const option = results.length > 0 ? document.getElementById(`${listId}-${active}`) : null;
    field.setAttribute('aria-activedescendant', option?.id ?? '');
    option?.scrollIntoView({ block: 'nearest' });
  });
</script>

{#if query.trim()}<SearchFilters {search} onchange={() => tick().then(() => field.focus())} />{/if}
<div
  id={listId}
  role="listbox"
  aria-label="Results"
  aria-busy={search.pending}
  hidden={results.length === 0}
  class="min-h-0 scroll-pt-9 scroll-pb-2 overflow-y-auto px-2 pb-2"
>
  {#each results as result, index (index)}
    {#if result.group !== results[index - 1]?.group}
      <div aria-hidden="true" class="px-2 pt-3 pb-1 text-xs font-medium text-muted">{result.group}</div>
    {/if}
    <button
      id="{listId}-{index}"
      type="button"
      role="option"
      tabindex="-1"
      aria-selected={index === active}
      onpointermove={() => (choice = { query, index })}
      onclick={() => run(result)}
      class={[
        'row gap-2.5',
        result.snippet && 'h-auto py-1.5',
        index === active ? 'bg-hover' : 'bg-transparent',
      ]}
    >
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
    </button>
  {/each}
</div>
{#if query.trim()}<SearchStatus {search} {query} count={results.length} />{/if}
