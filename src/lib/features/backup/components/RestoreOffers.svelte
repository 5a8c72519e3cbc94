<!-- @component The changes in a restored or imported file that are applied only if the user asks. -->
<script lang="ts" module>
  import { SvelteSet } from 'svelte/reactivity';
  import type { SuggestedChange } from '$lib/domain/suggested-change';

  /** The changes that were applied. The set is in the module, because a report is still shown after a change of page. */
  const taken = new SvelteSet<SuggestedChange>();
</script>

<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Button from '$lib/ui/kit/Button.svelte';
  import { attempt } from '$lib/ui/kit/toast';

  const { title, action, offers }: { title: string; action: string; offers: SuggestedChange[] } = $props();

  async function take(offer: SuggestedChange): Promise<void> {
    await offer.take();
    taken.add(offer);
  }
</script>

{#if offers.length > 0}
  <section class="rounded-xl border px-4 pt-3">
    <h2 class="font-medium">{title}</h2>
    <ul class="divide-y">
      {#each offers as offer (offer)}
        <li class="grid gap-2 py-3">
          <div class="flex items-center gap-3">
            <p class="min-w-0 grow wrap-anywhere">{offer.name}</p>
            {#if taken.has(offer)}
              <p class="flex h-7 items-center gap-1 text-muted"><Check />Done</p>
            {:else}
              <Button size="sm" onclick={() => attempt(() => take(offer))}>{action}</Button>
            {/if}
          </div>
          <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls.) -->
          <blockquote
            tabindex="0"
            dir="auto"
            class="max-h-40 overflow-y-auto rounded-lg bg-side px-3 py-2 wrap-anywhere whitespace-pre-wrap text-muted"
          >
            {offer.text}
          </blockquote>
        </li>
      {/each}
    </ul>
  </section>
{/if}
