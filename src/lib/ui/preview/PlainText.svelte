<!-- @component A text for reading. A long one is shown a part at a time. Put it in a flex column. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../kit/Button.svelte';
  import { ViewerSelection } from './selection/viewer-selection.svelte';
  import type { SelectionSink } from './selection/sink';
  import type { FilePlace } from './viewer-types';

  interface Props {
    text: string;
    prose?: boolean;
    /** Draws the text. Without it, the text is shown as it is. */
    format?: Snippet<[text: string]>;
    place?: FilePlace;
    sink?: SelectionSink;
  }

  const { text, prose = false, format, place, sink }: Props = $props();

  const PART_LENGTH = 50_000;
  let shown = $state(PART_LENGTH);
  const selection = new ViewerSelection(() => sink);

  // Derived, so that a new revision does not go to the place again.
  const target = $derived(place);
  $effect.pre(() => selection.goTo(target));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
<section
  {@attach (root) => selection.watch(root)}
  aria-label="Content"
  tabindex="0"
  class="min-h-0 grow basis-0 overflow-auto p-4 -outline-offset-2"
>
  {#if format}{@render format(text.slice(0, shown))}{:else}
    <div class={['wrap-anywhere whitespace-pre-wrap', prose ? 'text-base' : 'font-mono']}>
      {text.slice(0, shown)}
    </div>
  {/if}
  {#if shown < text.length}
    <Button class="mt-3" onclick={() => (shown += PART_LENGTH)}>Show more</Button>
  {/if}
</section>
