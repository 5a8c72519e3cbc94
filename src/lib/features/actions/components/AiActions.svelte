<!-- @component The AI actions for the file's language. They form a row if it fits, and otherwise sit behind one button. -->
<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import Popover from '$lib/ui/kit/overlays/Popover.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { offersFor } from './ai-actions';

  const { open }: { open: OpenFile } = $props();

  const ROW_WIDTH = 300;
  /** The row's labels are smaller in a pane of the usual width, so that they fit on one line. */
  const BUTTON = 'justify-start! px-1.5! text-ink! @lg:@max-2xl:px-[5px]! @lg:@max-2xl:text-xs!';
  let width = $state(0);
  let listed = $state(false);
  const offers = $derived(offersFor(open));

  function run(action: () => unknown): void {
    listed = false;
    void attempt(action);
  }
</script>

{#snippet buttons()}
  {#each offers as offer (offer.label)}
    {#if 'choices' in offer}
      {const items = $derived(
        offer.choices.map((item) =>
          item && 'onselect' in item ? { ...item, onselect: () => run(item.onselect) } : item,
        ),
      )}
      <Menu label={offer.label} {items} side="top" align="start">
        {#snippet trigger(props)}
          <Button variant="ghost" class={BUTTON} {...props} disabled={offer.disabled}>
            {offer.label}
          </Button>
        {/snippet}
      </Menu>
    {:else}
      <Button variant="ghost" class={BUTTON} onclick={() => run(offer.onselect)}>
        {offer.label}
      </Button>
    {/if}
  {/each}
{/snippet}

<div
  role="group"
  aria-label="AI Actions"
  class="flex min-w-0 grow basis-0 flex-wrap items-center"
  bind:clientWidth={width}
>
  <!-- A hidden pane has no width. -->
  {#if width === 0 || width >= ROW_WIDTH}
    <span title="AI Actions" class="px-1 text-accent"><Sparkles /></span>
    {@render buttons()}
  {:else}
    <Popover label="AI Actions" side="top" class="min-w-48 p-1" bind:open={listed}>
      {#snippet trigger(props)}
        <Button variant="ghost" icon={Sparkles} class="text-ink! *:text-accent" {...props}>AI Actions</Button>
      {/snippet}
      <div class="flex flex-col">{@render buttons()}</div>
    </Popover>
  {/if}
</div>
