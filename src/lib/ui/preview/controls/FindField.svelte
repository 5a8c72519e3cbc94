<!-- @component A viewer's search field. Ctrl+F inside the viewer leads to it, and Enter steps through the matches. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import { on } from 'svelte/events';
  import { formatCount } from '../../kit/format';
  import IconButton from '../../kit/IconButton.svelte';
  import { isComposing } from '../../kit/keys';

  interface Props {
    query: string;
    /** The number of matches, or undefined while the search is going on. */
    count: number | undefined;
    /** The match on show, counted from 0. */
    index: number;
    /** Asks for the next (1) or the previous (-1) match. */
    onstep: (direction: 1 | -1) => void;
  }

  let { query = $bindable(), count, index, onstep }: Props = $props();

  const status = $derived.by(() => {
    if (!query) return '';
    if (count === undefined) return 'Searching…';
    return count === 0 ? 'No matches' : `${formatCount(index + 1)} of ${formatCount(count)}`;
  });

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Enter') onstep(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape' && query) query = '';
    else return;
    event.preventDefault();
  }

  function takeShortcut(field: HTMLInputElement): () => void {
    return on(field.closest<HTMLElement>('[data-viewer]') ?? field, 'keydown', (event) => {
      if (event.key !== 'f' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      field.focus();
      field.select();
    });
  }
</script>

<div
  role="search"
  aria-label="In this file"
  class={['ms-auto flex min-w-0 grow items-center justify-end', query ? 'basis-52' : 'basis-16']}
  data-repeats
>
  <input
    {@attach takeShortcut}
    class="input min-h-7 max-w-48 py-0.5 touch:min-h-11"
    aria-label="Find"
    placeholder="Find"
    autocomplete="off"
    enterkeyhint="search"
    bind:value={query}
    {onkeydown}
  />
  <span role="status" class={['shrink-0 text-xs text-muted tabular-nums', status && 'ms-2 me-1']}>
    {status}
  </span>
  {#if query}
    <IconButton
      icon={ChevronUp}
      size="sm"
      label="Previous match"
      disabled={!count}
      onclick={() => onstep(-1)}
    />
    <IconButton icon={ChevronDown} size="sm" label="Next match" disabled={!count} onclick={() => onstep(1)} />
  {/if}
</div>
