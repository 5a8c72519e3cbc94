<!-- @component Restores one of Easel's backups, starting at once. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { getApp } from '../app-context';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import Progress from '../kit/Progress.svelte';
  import TextField from '../kit/TextField.svelte';
  import { RestoreState } from './restore-state.svelte';

  const NAMED = 8;

  const { file }: { file: File } = $props();
  const { store } = getApp();

  const job = $derived(new RestoreState(store, file));
  const step = $derived(job.step);
  let passphrase = $state('');

  $effect(() => {
    const started = job;
    untrack(() => void started.check());
    return () => started.cancel();
  });
</script>

{#if step.name === 'locked'}
  <div class="grid justify-items-start gap-3 rounded-xl border p-4">
    <p class="font-medium wrap-anywhere">{file.name} is encrypted.</p>
    <TextField
      label="Passphrase"
      type="password"
      autocomplete="off"
      class="w-full max-w-sm"
      error={step.error}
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
    title="This backup holds {formatCount(plan.deleted.length, 'item')} that you deleted."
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
  {const { added, updated, unchanged, deleted } = $derived(step.report.conversations)}
  <Notice title="Imported {formatCount(added + updated, 'conversation')} from the backup.">
    {#if updated > 0}<p>{formatCount(updated)} merged with what was here.</p>{/if}
    {#if unchanged > 0}<p>{formatCount(unchanged)} already here.</p>{/if}
    {#if deleted > 0}<p>{formatCount(deleted)} left deleted.</p>{/if}
    {#each step.report.notes as note (note)}<p>{note}</p>{/each}
  </Notice>
{:else if step.name === 'ended'}
  <Notice
    kind={step.failure ? 'error' : 'info'}
    title={step.failure ? 'The backup could not be restored' : 'The restore was cancelled'}
  >
    {step.failure}
    {step.wrote ? 'What had arrived stays, and restoring again adds the rest.' : 'Nothing was changed.'}
  </Notice>
{:else}
  {const label = $derived(step.name === 'checking' ? 'Checking the backup' : 'Restoring')}
  <div class="flex items-center gap-4 rounded-xl border p-4">
    <div class="grow space-y-2">
      <p>{label}…</p>
      <Progress {label} value={step.progress} />
    </div>
    <Button onclick={() => job.cancel()}>Cancel</Button>
  </div>
{/if}
