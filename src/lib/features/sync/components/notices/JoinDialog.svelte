<script lang="ts">
  import type { Answers, Question } from '$lib/sync/replication/joining';
  import Button from '$lib/ui/kit/Button.svelte';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { describeValue } from '../wording';

  interface Props {
    settings: Question[];
    deleted: Question[];
    onanswer: (answers?: Answers) => void;
  }

  const { settings, deleted, onanswer }: Props = $props();

  const SIDES = [
    { value: 'ours', label: 'This device' },
    { value: 'theirs', label: 'Other devices' },
  ] as const;
  const BOTH = { value: 'both', label: 'Both' } as const;
  const FATES = [
    { value: 'theirs', label: 'Bring back' },
    { value: 'ours', label: 'Delete on all devices' },
  ] as const;

  const chosen: Answers = $state({});
  let fate: 'ours' | 'theirs' = $state('theirs');

  const answerTo = ({ key, merges }: Question): 'ours' | 'theirs' | 'both' =>
    chosen[key] ?? (merges ? 'both' : 'theirs');

  function apply(): void {
    const answers: Answers = {};
    for (const question of settings) answers[question.key] = answerTo(question);
    for (const { key } of deleted) answers[key] = fate;
    onanswer(answers);
  }
</script>

<Dialog
  title="Differences from your other devices"
  description="What you choose then holds on all of them."
  onclose={() => onanswer()}
>
  <div class="space-y-5">
    {#each settings as question (question.key)}
      <div class="space-y-2">
        <h3 class="font-medium wrap-anywhere">{question.name}</h3>
        <dl class="grid grid-cols-2 gap-2 phone:grid-cols-1">
          {#each SIDES as { value, label } (value)}
            <div class="rounded-lg bg-side px-3 py-2">
              <dt class="text-xs text-muted">{label}</dt>
              <dd class="wrap-anywhere whitespace-pre-wrap">{describeValue(question, value)}</dd>
            </div>
          {/each}
        </dl>
        <Segmented
          label={question.name}
          options={question.merges ? [...SIDES, BOTH] : SIDES}
          value={answerTo(question)}
          onchange={(answer) => (chosen[question.key] = answer)}
        />
      </div>
    {/each}
    {#if deleted.length > 0}
      <div class="space-y-2">
        <h3 class="font-medium">They hold {formatCount(deleted.length, 'item')} that you deleted here</h3>
        <Segmented label="Deleted here" options={FATES} bind:value={fate} />
        <ul class="list-inside list-disc wrap-anywhere">
          {#each deleted as { key, name } (key)}<li>{name}</li>{/each}
        </ul>
      </div>
    {/if}
  </div>
  {#snippet footer()}
    <Button onclick={() => onanswer()}>Later</Button>
    <Button variant={fate === 'ours' ? 'danger' : 'primary'} onclick={apply}>Apply</Button>
  {/snippet}
</Dialog>
