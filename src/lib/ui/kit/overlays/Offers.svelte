<!-- @component A line for each of the latest offers. Earlier ones show as these are answered. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../Button.svelte';
  import IconButton from '../IconButton.svelte';
  import Notice from '../Notice.svelte';
  import { offers, type Offer } from '../offer';
  import { attempt } from '../toast';

  const MOST_SHOWN = 2;

  function answer(offer: Offer, action?: () => unknown): void {
    offers.set(offers.value.filter((other) => other !== offer));
    void attempt(async () => {
      try {
        await action?.();
      } catch (error) {
        // An offer whose action failed is put back, since it may hold the only copy of something.
        offers.set([...offers.value, offer]);
        throw error;
      }
    });
  }
</script>

<section aria-label="Notifications">
  {#each $offers.slice(-MOST_SHOWN) as offer (offer)}
    <Notice banner class="flex-nowrap! py-1.5!">
      {offer.message}
      {#snippet actions()}
        <div class="flex gap-2">
          <Button size="sm" onclick={() => answer(offer, offer.onselect)}>{offer.label}</Button>
          <IconButton icon={X} size="sm" label="Close notification" onclick={() => answer(offer)} />
        </div>
      {/snippet}
    </Notice>
  {/each}
</section>
