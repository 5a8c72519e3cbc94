<!-- @component Shows the changes with a tick box each, and pushes the ticked ones as one commit. -->
<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import { onMount, untrack } from 'svelte';
  import type { BaseMove } from '$lib/domain/checkout';
  import { BranchConflict } from '$lib/git-hosts/host';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import { setApp } from '$lib/ui/state/app-context';
  import { downloadPatch } from '../../changes/components/download-patch';
  import { CommitForm, describePush, type CommitSource } from './commit-form.svelte';
  import CommitFields from './CommitFields.svelte';
  import CommitFiles from './CommitFiles.svelte';
  import RateLimitWait from './RateLimitWait.svelte';

  const { source, onanswer }: { source: CommitSource; onanswer: (move?: BaseMove) => void } = $props();

  let isOpen = true;
  const form = new CommitForm(
    untrack(() => source),
    (move) => (isOpen ? onanswer(move) : toast(describePush(move), { topic: 'repository' })),
  );
  const { reading, connecting, pushing } = form;
  setApp(form.source.app);

  onMount(() => {
    void form.open();
    return () => {
      isOpen = false;
      form.close();
    };
  });

  async function push(): Promise<void> {
    await form.push();
    if (!isOpen && pushing.error) toast(`The commit failed. ${pushing.error}`, { kind: 'error' });
  }

  async function update(): Promise<void> {
    const { openUpdate } = await import('./open-update');
    await openUpdate(form.source);
    pushing.cancel();
    await form.readFiles();
  }

  async function download(): Promise<void> {
    if (form.tree) await downloadPatch(form.tree, form.chosen);
  }
</script>

{#snippet updateButton()}
  <Button size="sm" onclick={() => attempt(update)}>Update from branch</Button>
{/snippet}

<Dialog title="Commit" description={form.tree?.checkout.name} size="lg" onclose={() => onanswer()}>
  {#if reading.error}
    <Notice kind="error" title="The changes could not be read.">{reading.error}</Notice>
  {:else if !form.tree}
    <div class="grid place-items-center p-10 text-muted"><Spinner label="Reading the changes" /></div>
  {:else if form.files.length === 0}
    <EmptyState icon={GitCommit} title="Nothing to commit">No file differs from the last commit.</EmptyState>
  {:else}
    <div class="flex min-h-[calc(85dvh-10.25rem)] flex-col gap-3 phone:min-h-full">
      {#if connecting.error}
        <Notice kind="warning" title="Easel cannot push to this repository.">
          {connecting.error} You can download the ticked files as a patch instead.
          {#snippet actions()}
            <Button size="sm" href="#/settings/{form.tree?.checkout.remote?.host}" onclick={() => onanswer()}>
              Settings
            </Button>
            <Button size="sm" onclick={() => form.connect()}>Try again</Button>
          {/snippet}
        </Notice>
      {:else if form.defaultBranch === undefined}
        <div class="flex h-38 items-center justify-center gap-2 text-muted" role="status">
          <Spinner /> Checking the right to write…
        </div>
      {:else}
        <CommitFields {form} onsubmit={push} />
      {/if}
      <CommitFiles {form} />
    </div>
  {/if}

  {#snippet footer()}
    {#if pushing.error}
      {const hasMoved = $derived(pushing.cause instanceof BranchConflict && pushing.cause.reason === 'moved')}
      <Notice kind="error" class="basis-full" actions={hasMoved ? updateButton : undefined}>
        {pushing.error}
      </Notice>
    {/if}
    <RateLimitWait until={form.waitUntil} />
    {#if form.files.length === 0}
      <Button onclick={() => onanswer()}>Done</Button>
    {:else}
      <p role="status" class="me-auto self-center text-muted phone:sr-only">
        {pushing.busy
          ? 'Pushing…'
          : `${formatCount(form.chosen.length)} of ${formatCount(form.files.length, 'file')} ticked`}
      </p>
      {#if pushing.busy}
        <Button onclick={() => pushing.cancel()}>Stop</Button>
      {:else}
        <Button
          variant={connecting.error ? 'primary' : 'secondary'}
          disabled={form.chosen.length === 0}
          onclick={() => attempt(download)}
        >
          Download patch
        </Button>
      {/if}
      {#if !connecting.error}
        <Button
          variant="primary"
          icon={GitCommit}
          busy={pushing.busy}
          disabled={!form.isComplete}
          onclick={push}
        >
          Commit
        </Button>
      {/if}
    {/if}
  {/snippet}
</Dialog>
