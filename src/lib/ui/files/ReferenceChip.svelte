<!-- @component A part of a file that goes, or went, with a message: its file, its place and its text. -->
<script lang="ts">
  import TextQuote from '@lucide/svelte/icons/text-quote';
  import X from '@lucide/svelte/icons/x';
  import type { Reference } from '$lib/domain/conversation/events';
  import { baseName } from '$lib/domain/paths';
  import { formatCount } from '../kit/format';
  import IconButton from '../kit/IconButton.svelte';
  import type { ConversationView } from '../state/view.svelte';
  import ReferenceText from './ReferenceText.svelte';

  interface Props {
    view: ConversationView;
    reference: Reference;
    onremove?: () => void;
  }

  const { view, reference, onremove }: Props = $props();

  const { file, path, text = '', selection } = $derived(reference);
</script>

<div
  role="group"
  aria-label="Reference"
  class="chip grid max-w-full min-w-0 items-center rounded-xl border bg-raised text-sm"
>
  <button
    type="button"
    class="flex min-h-9 min-w-0 items-center gap-2 rounded-xl px-2.5 text-start touch:min-h-11"
    title={path}
    onclick={() => view.showFile(file, { ...selection, text })}
  >
    <TextQuote class="text-accent" />
    <span class="truncate">{baseName(path)}</span>
    <span class="truncate text-xs text-muted">{selection.where}</span>
  </button>
  {#if onremove}
    <IconButton icon={X} size="sm" label="Remove reference" class="col-start-3 me-1" onclick={onremove} />
  {/if}
  {#if text}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A text that scrolls needs the keyboard.) -->
    <blockquote
      tabindex="0"
      dir="auto"
      class="col-span-full mx-3 mb-2.5 max-h-15 overflow-auto border-s-2 ps-2.5 text-xs leading-5 text-muted has-[table]:max-h-23"
    >
      <ReferenceText {reference} />
    </blockquote>
  {/if}
  {#if selection.cut}
    <p class="col-span-full mx-3 mb-2 text-xs text-warning">
      The selection is long, so the model gets its first {formatCount(text.length, 'character')}.
    </p>
  {/if}
</div>

<style>
  .chip {
    grid-template-columns: minmax(0, auto) 1fr auto;
  }

  /* In a low window the text goes beside the name, so that the chat keeps some room. */
  @media (height < 500px) {
    blockquote {
      grid-area: 1 / 2;
      max-height: 1lh;
      margin-bottom: 0;
    }
  }
</style>
