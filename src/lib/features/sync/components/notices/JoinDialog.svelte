<script lang="ts">
  import type { JoinConflict, Resolutions } from '$lib/sync/replication/joining';
  import Button from '$lib/ui/kit/Button.svelte';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { describeValue } from '../wording';

  interface Props {
    settings: JoinConflict[];
    deleted: JoinConflict[];
    onanswer: (resolutions?: Resolutions) => void;
  }

  const { settings, deleted, onanswer }: Props = $props();

  const SIDES = [
    { value: 'ours', label: 'This device' },
    { value: 'theirs', label: 'Other devices' },
  ] as const;
  const BOTH = { value: 'both', label: 'Both' } as const;
  const DELETION_CHOICES = [
    { value: 'theirs', label: 'Bring back' },
    { value: 'ours', label: 'Delete on all devices' },
  ] as const;

  const chosen: Resolutions = $state({});
  let deletionChoice: 'ours' | 'theirs' = $state('theirs');

  const choiceFor = ({ key, merges }: JoinConflict): 'ours' | 'theirs' | 'both' =>
    chosen[key] ?? (merges ? 'both' : 'theirs');

  function apply(): void {
    const resolutions: Resolutions = {};
    for (const conflict of settings) resolutions[conflict.key] = choiceFor(conflict);
    for (const { key } of deleted) resolutions[key] = deletionChoice;
    onanswer(resolutions);
  }
</script>

<Dialog
  title="Differences from your other devices"
  description="What you choose then holds on all of them."
  onclose={() => onanswer()}
>
  <div class="space-y-5">
    {#each settings as conflict (conflict.key)}
      <div class="space-y-2">
        <h3 class="font-medium wrap-anywhere">{conflict.name}</h3>
        <dl class="grid grid-cols-2 gap-2 phone:grid-cols-1">
          {#each SIDES as { value, label } (value)}
            <div class="rounded-lg bg-side px-3 py-2">
              <dt class="text-xs text-muted">{label}</dt>
              <dd class="wrap-anywhere whitespace-pre-wrap">{describeValue(conflict, value)}</dd>
            </div>
          {/each}
        </dl>
        <Segmented
          label={conflict.name}
          options={conflict.merges ? [...SIDES, BOTH] : SIDES}
          value={choiceFor(conflict)}
          onchange={(answer) => (chosen[conflict.key] = answer)}
        />
      </div>
    {/each}
    {#if deleted.length > 0}
      <div class="space-y-2">
        <h3 class="font-medium">They hold {formatCount(deleted.length, 'item')} that you deleted here</h3>
        <Segmented label="Deleted here" options={DELETION_CHOICES} bind:value={deletionChoice} />
        <ul class="list-inside list-disc wrap-anywhere">
          {#each deleted as { key, name } (key)}<li>{name}</li>{/each}
        </ul>
      </div>
    {/if}
  </div>
  {#snippet footer()}
    <Button onclick={() => onanswer()}>Later</Button>
    <Button variant={deletionChoice === 'ours' ? 'danger' : 'primary'} onclick={apply}>Apply</Button>
  {/snippet}
</Dialog>
