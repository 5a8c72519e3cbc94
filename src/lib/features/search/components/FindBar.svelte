<!-- @component Finds text in the conversation. It sits just before the transcript. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import TextSearch from '@lucide/svelte/icons/text-search';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { isComposing } from '$lib/ui/kit/keys';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { closeFind, findRequests } from './find-requests';
  import { FindState } from './find-state.svelte';
  import { highlight, scrollTo } from './highlight';

  const { view }: { view: ConversationView } = $props();

  const find = untrack(() => new FindState(view));
  const opener = document.activeElement;
  let bar = $state<HTMLElement>();
  let field = $state<HTMLInputElement>();
  const transcript = $derived(bar?.parentElement?.querySelector('[aria-label="Transcript"]'));
  const request = $derived(findRequests.get(view));
  const none = $derived(find.matches.length === 0);

  function close(): void {
    if (opener instanceof HTMLElement) opener.focus();
    closeFind(view);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && event.target === field) find.move(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }

  $effect(() => {
    const { text = '', event } = request ?? {};
    if (event) return untrack(() => find.start(text, event));
    field?.focus();
    field?.select();
  });

  $effect(() => (transcript && find.pattern ? highlight(transcript, find.pattern, find.current) : undefined));

  $effect(() => {
    const { pattern, wanted } = find;
    if (!transcript || !pattern || !wanted) return;
    return untrack(() => scrollTo(transcript, pattern, wanted, () => (view.revealed = wanted.item)));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<div
  bind:this={bar}
  role="search"
  data-repeats
  {onkeydown}
  class="flex shrink-0 items-center gap-1 border-b py-1 ps-4 pe-2"
>
  <TextSearch class="me-1 shrink-0 text-muted" />
  <input
    bind:this={field}
    bind:value={() => find.text, (text) => find.type(text)}
    aria-label="Find in conversation"
    placeholder="Find in conversation"
    autocomplete="off"
    spellcheck="false"
    enterkeyhint="search"
    class="h-8 min-w-0 grow outline-none touch:h-11 touch:text-[1rem]"
  />
  <span role="status" class="shrink-0 px-1 text-xs text-muted tabular-nums">
    {#if find.pattern}
      {none ? 'No matches' : `${formatCount(find.index + 1)} of ${formatCount(find.matches.length)}`}
    {/if}
  </span>
  <IconButton
    icon={ChevronUp}
    label="Previous match"
    size="sm"
    disabled={none}
    onclick={() => find.move(-1)}
  />
  <IconButton icon={ChevronDown} label="Next match" size="sm" disabled={none} onclick={() => find.move(1)} />
  <IconButton icon={X} label="Close Find" size="sm" onclick={close} />
</div>

<style>
  :global(::highlight(found)) {
    background-color: color-mix(in srgb, var(--color-accent) 25%, transparent);
  }

  :global(::highlight(found-current)) {
    background-color: var(--color-accent);
    color: var(--color-on-accent);
  }
</style>
