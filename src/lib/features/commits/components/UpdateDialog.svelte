<!-- @component Fetches and merges what the branch has gained, and then says what came. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { onMount, untrack } from 'svelte';
  import type { App } from '$lib/app';
  import { messageOf } from '$lib/base/errors';
  import { withHandle } from '$lib/base/pool';
  import { headOf, type Checkout, type Remote } from '$lib/domain/checkout';
  import { checkoutIn } from '$lib/store/documents/stored-checkout';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import { toast } from '$lib/ui/kit/toast';
  import { hostFor } from '$lib/workspace/checkout/host-access';
  import type { Volume } from '$lib/workspace/revisions/volume';
  import { openedBranchOf } from '../checkout-state';
  import RateLimitWait from './RateLimitWait.svelte';
  import { applyUpdate, type UpdateResult } from '../update/apply-update';
  import { BranchGone, fetchUpdate } from '../update/fetch-update';
  import UpdateSummary from './UpdateSummary.svelte';

  interface Props {
    app: App;
    volume: Volume;
    canOpenFiles: boolean;
    /** Gets the id of a file to open. */
    onanswer: (file?: string) => void;
  }

  const { app, volume, canOpenFiles, onanswer }: Props = $props();

  const first = untrack(() => checkoutIn(volume.table) as Checkout);
  const own = headOf(first).ref?.name ?? '';
  const job = new Job();
  let branch = $state(own);
  /** Where the work can go on once its own branch has been merged or deleted. */
  let other = $state(openedBranchOf(first));
  let progress = $state.raw<{ done: number; total: number }>();
  let waitUntil = $state<number>();
  let merging = $state(false);
  let result = $state.raw<UpdateResult>();

  async function work(signal: AbortSignal): Promise<void> {
    const checkout = checkoutIn(volume.table) ?? first;
    const onWait = (until?: number): void => void (waitUntil = until);
    const host = await hostFor(app.store, checkout.remote as Remote, { signal, onWait });
    const onProgress = (done: number, total: number): void => void (progress = { done, total });
    const update = await fetchUpdate({ checkout, volume, prefix: '' }, host, branch, {
      signal,
      onProgress,
    }).catch((error: unknown) => {
      if (error instanceof BranchGone && (other ?? branch) === branch) other = error.defaultBranch;
      throw error;
    });
    signal.throwIfAborted();
    if (!update) return;
    merging = true;
    // Merging cannot be stopped half-way, so it may end after the dialog has closed.
    try {
      result = await withHandle(app.sessions.openVolume(volume.id), (held) => applyUpdate(held, update));
      if (signal.aborted) toast(`Updated from ${branch}.`, { topic: 'repository' });
    } catch (error) {
      if (signal.aborted) toast(`The update failed. ${messageOf(error)}`, { kind: 'error' });
      throw error;
    }
  }

  function run(from: string): void {
    [branch, progress, merging] = [from, undefined, false];
    void job.run(work);
  }

  onMount(() => {
    run(own);
    return () => job.cancel();
  });

  const mayChange = $derived(
    other && other !== branch && !result && (!job.error || job.cause instanceof BranchGone),
  );
</script>

<Dialog title="Update from branch" description="{first.name} · {branch}" onclose={() => onanswer()}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (A long summary scrolls, which needs the keyboard.) -->
  <div class="space-y-4" aria-live="polite" tabindex={result ? 0 : undefined}>
    {#if job.busy}
      {const label = $derived(
        merging ? 'Merging…' : progress ? 'Reading what has changed…' : 'Looking for new commits…',
      )}
      <p class="text-muted">{label}</p>
      <Progress {label} value={merging ? undefined : progress?.done} max={progress?.total} />
      <RateLimitWait until={waitUntil} />
    {:else if job.error}
      <Notice kind={job.cause instanceof BranchGone ? 'warning' : 'error'}>{job.error}</Notice>
    {:else if result}
      <UpdateSummary
        {result}
        {volume}
        isSwitch={branch !== own}
        onopen={canOpenFiles ? onanswer : undefined}
      />
    {:else}
      <EmptyState icon={Check} title="Up to date">{branch} has no new commits.</EmptyState>
    {/if}
    {#if mayChange && !job.busy}
      <p class="text-muted">
        You can go on from {other} instead. Whatever you committed that {other} lacks stays in your files, as changes
        for a new branch.
      </p>
    {/if}
  </div>

  {#snippet footer()}
    {#if !job.busy && mayChange}
      <Button onclick={() => run(other ?? own)}>Switch to {other}</Button>
    {:else if job.error}
      <Button onclick={() => run(branch)}>Try again</Button>
    {/if}
    <Button variant={job.busy ? 'secondary' : 'primary'} onclick={() => onanswer()}>
      {job.busy && !merging ? 'Cancel' : 'Done'}
    </Button>
  {/snippet}
</Dialog>
