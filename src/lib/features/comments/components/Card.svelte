<!-- @component The frame of a thread or of a new comment, with the quote that leads to its text. -->
<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import { withoutMarks } from '../quotes';
  import type { FileComments } from './file-comments.svelte';

  interface Props {
    comments: FileComments;
    id: string;
    label: string;
    quote: string;
    isGone?: boolean;
    /** Buttons beside the quote. */
    actions?: Snippet;
    children: Snippet;
  }

  const { comments, id, label, quote, isGone = false, actions, children }: Props = $props();

  const isActive = $derived(comments.active === id);
  const shownQuote = $derived(comments.open.formatted ? withoutMarks(quote) : quote);
  let card: HTMLElement;

  $effect(() => {
    if (isActive) void tick().then(() => card?.scrollIntoView({ block: 'nearest' }));
  });

  $effect(() => {
    if (comments.focused !== id) return;
    void tick().then(() => {
      comments.focused = undefined;
      card?.querySelector<HTMLElement>(actions ? 'button' : 'textarea')?.focus();
    });
  });

  /** A press anywhere but on a control does what a press on the quote does. */
  function onclick({ target }: MouseEvent): void {
    if (!(target as Element).closest('button, textarea')) comments.show(id);
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (the quote is a button) -->
<div
  bind:this={card}
  role="group"
  aria-label={label}
  class={[
    'flex flex-col gap-1.5 rounded-xl border bg-raised p-2.5 pt-1.5',
    isActive && 'border-edge shadow-soft',
  ]}
  {onclick}
>
  <div class="-me-1 flex min-h-7 items-center gap-1">
    <button
      class="min-w-0 grow text-start text-xs text-muted touch:min-h-11"
      onclick={() => comments.show(id)}
    >
      <span class="sr-only">On the text:</span>
      <span
        dir="auto"
        class={['line-clamp-2 border-s-2 ps-2 wrap-anywhere', isGone ? 'line-through' : 'border-[#d99a00]']}
      >
        {shownQuote}
      </span>
    </button>
    {@render actions?.()}
  </div>
  {#if isGone}<p class="text-xs text-muted">This text is no longer in the file.</p>{/if}
  {@render children()}
</div>
