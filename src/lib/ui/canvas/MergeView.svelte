<!-- @component Lets the user choose, wherever another writer's change clashed with the text. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { messageOf } from '$lib/base/errors';
  import { keptUsersText, type Proposal } from '$lib/domain/proposals';
  import { chosenText, startReview, finishReview, type Review } from '$lib/workspace/files/review';
  import type { Choice } from '$lib/workspace/merging/places';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import { attempt } from '../kit/toast';
  import Bar from './Bar.svelte';
  import MergePlace from './MergePlace.svelte';
  import type { OpenFile } from './open-file.svelte';

  const props: { open: OpenFile; proposal: Proposal } = $props();

  /** How many conflicts are drawn beyond those that have been decided. */
  const AHEAD = 30;
  const { open, proposal } = untrack(() => ({ ...props }));
  const reviewing = startReview(open.workspace, proposal);
  const choices = new SvelteMap<number, Choice>();
  let list = $state<HTMLElement>();

  /** `rest` is the choice for every conflict that the user has not decided. */
  function finish(offer: Review, rest: Choice): void {
    const chosen = chosenText(offer, (index) => choices.get(index) ?? rest);
    open.resume();
    void attempt(() => finishReview(open.workspace, offer, chosen));
  }

  async function choose(offer: Review, index: number, choice?: Choice): Promise<void> {
    if (choice) choices.set(index, choice);
    else choices.delete(index);
    if (choices.size === offer.places.length) return finish(offer, 'mine');
    await tick();
    const next = offer.places.findIndex((_, at) => at >= index && !choices.has(at));
    const card = list?.children[next < 0 ? offer.places.findIndex((_, at) => !choices.has(at)) : next];
    // Scrolling would put another button under the second half of a double click.
    (card as HTMLElement | undefined)?.focus({ preventScroll: true });
  }
</script>

{#await reviewing then offer}
  <Bar>
    <span class="text-xs text-muted">
      {formatCount(offer.places.length - choices.size, 'choice')} to make
    </span>
    {#snippet actions()}
      <Button size="sm" onclick={() => finish(offer, 'mine')}>Keep all mine</Button>
      <Button size="sm" onclick={() => finish(offer, 'theirs')}>Use all theirs</Button>
      <Button size="sm" variant="ghost" onclick={() => open.resume()}>Later</Button>
    {/snippet}
  </Bar>
  {#if offer.places.length === 0}
    <Notice class="m-4">
      The file already has what was offered.
      {#snippet actions()}<Button size="sm" onclick={() => finish(offer, 'mine')}>Done</Button>{/snippet}
    </Notice>
  {/if}
  <ol bind:this={list} aria-label="Conflicts" class="min-h-0 grow basis-0 space-y-3 overflow-y-auto p-3">
    {#each offer.places.slice(0, choices.size + AHEAD) as place, index (index)}
      <MergePlace
        {place}
        text={offer.text}
        ours={keptUsersText(proposal) ? 'Yours' : 'In the file now'}
        choice={choices.get(index)}
        onchoose={(choice) => choose(offer, index, choice)}
      />
    {/each}
  </ol>
{:catch error}
  <Bar>
    {#snippet actions()}<Button size="sm" variant="ghost" onclick={() => open.resume()}>
        Later
      </Button>{/snippet}
    <span class="text-xs text-muted">The offer could not be opened.</span>
  </Bar>
  <Notice kind="error" class="m-4">{messageOf(error)}</Notice>
{/await}
