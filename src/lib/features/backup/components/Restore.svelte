<!-- @component What a restore asks of the user, or how it ended. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import type { RestoreJob } from './restore-job.svelte';
  import Offers from './RestoreOffers.svelte';

  const NAMED = 8;

  const { job }: { job: RestoreJob } = $props();
  const step = $derived(job.step);
  let passphrase = $state('');
</script>

{#if step.name === 'locked'}
  <div class="grid justify-items-start gap-3 rounded-xl border p-4">
    <p class="font-medium wrap-anywhere">{job.file.name} is encrypted.</p>
    <TextField
      label="Passphrase"
      type="password"
      autocomplete="off"
      class="w-full max-w-sm"
      error={step.error}
      data-unsaved={passphrase ? '' : undefined}
      bind:value={passphrase}
      onenter={() => job.check(passphrase)}
      {@attach (field: HTMLElement) => field.focus()}
    />
    <Button variant="primary" onclick={() => job.check(passphrase)}>Restore</Button>
  </div>
{:else if step.name === 'asking'}
  {const plan = $derived(step.plan)}
  <Notice
    kind="warning"
    title="This {job.noun} holds {formatCount(plan.deleted.length, 'item')} that you deleted."
  >
    <ul class="mt-1 list-inside list-disc">
      {#each plan.deleted.slice(0, NAMED) as name, index (index)}<li>{name}</li>{/each}
      {#if plan.deleted.length > NAMED}<li>and {formatCount(plan.deleted.length - NAMED)} more</li>{/if}
    </ul>
    {#snippet actions()}
      <Button onclick={() => job.write(plan, false)}>Leave deleted</Button>
      <Button variant="primary" onclick={() => job.write(plan, true)}>Bring back</Button>
    {/snippet}
  </Notice>
{:else if step.name === 'done'}
  {const { updated, unchanged, deleted } = $derived(step.report.conversations)}
  <Notice title={job.summary.text}>
    {#if updated > 0}<p>{formatCount(updated)} merged with what was here.</p>{/if}
    {#if unchanged > 0}<p>{formatCount(unchanged)} already here.</p>{/if}
    {#if deleted > 0}<p>{formatCount(deleted)} left deleted.</p>{/if}
    {#each step.report.notes as note (note)}<p>{note}</p>{/each}
  </Notice>
  <Offers
    title="These differ in the file, and were left as they are here"
    action="Use the file’s"
    offers={step.report.offers ?? []}
  />
{:else if step.name === 'ended'}
  <Notice kind={step.failure ? 'error' : 'info'} title={job.summary.text}>
    {step.failure}
    {#if step.stored === undefined}
      Nothing was changed.
    {:else}
      Imported {formatCount(step.stored, 'conversation')} before that. What arrived stays, and restoring again adds
      the rest.
    {/if}
  </Notice>
{/if}
