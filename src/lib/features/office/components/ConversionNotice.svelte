<!-- @component Says what Edit as document could not keep, above the canvas that it made. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Bar from '$lib/ui/canvas/Bar.svelte';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { conversions } from './conversions';

  const { open }: { open: OpenFile } = $props();

  const conversion = $derived(conversions.get(open.id));

  function dismiss(): void {
    conversions.delete(open.id);
    open.resume();
  }
</script>

{#if conversion}
  {const { source, losses } = $derived(conversion)}
  <section aria-label="Conversion notes" class="contents">
    <Bar>
      <div role="status" class="min-w-0 grow basis-48 py-1 wrap-anywhere">
        {#if losses.length === 0}
          <p>Made from {source}, which is unchanged. Only its page design could not be kept.</p>
        {:else}
          <p>
            Made from {source}, which is unchanged. Besides its page design, some things could not be kept:
          </p>
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (A list that scrolls must take the focus.) -->
          <ul tabindex="0" class="mt-1 max-h-[30dvh] list-disc overflow-y-auto ps-5 text-muted">
            {#each losses as loss (loss)}<li>{loss}</li>{/each}
          </ul>
        {/if}
      </div>
      {#snippet actions()}<IconButton icon={X} size="sm" label="Dismiss" onclick={dismiss} />{/snippet}
    </Bar>
  </section>
{/if}
