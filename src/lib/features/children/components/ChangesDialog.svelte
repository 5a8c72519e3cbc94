<!-- @component What a child changed in its own files, to apply to the parent's or to download as a patch. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { messageOf } from '$lib/base/errors';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import { applyToParent, downloadPatch, loadReview } from './changes';
  import FileDiffView from './FileDiffView.svelte';

  /** `reviewed` is the child's id. */
  const { session, reviewed, onclose }: PanelProps & { reviewed: string } = $props();

  const OPEN_AT_FIRST = 5;

  const { app } = $derived(viewOf(session));
  const loading = $derived(loadReview(app, reviewed, session));
  let busy = $state(false);
  let conflicts = $state<string[]>([]);
  let error = $state<string>();

  async function apply(): Promise<void> {
    busy = true;
    try {
      conflicts = (await app.store.showAsSaving(applyToParent(app, reviewed))).conflicts.map(
        ({ message }) => message,
      );
      if (conflicts.length > 0) return;
      toast('Applied the changes.');
      onclose();
    } catch (failure) {
      error = messageOf(failure);
    } finally {
      busy = false;
    }
  }
</script>

<Dialog title="Review changes" size="lg" {onclose}>
  <div class="space-y-3">
    {#if conflicts.length > 0}
      <Notice kind="warning" title="Applied, with conflicts">
        {#each conflicts as message (message)}<p>{message}</p>{/each}
      </Notice>
    {:else if error}
      <Notice kind="error">{error}</Notice>
    {/if}
    {#await loading}
      <Spinner label="Comparing" />
    {:then { title, files, diffs }}
      <p class="wrap-anywhere text-muted">
        {files?.source
          ? `What “${title}” changed in ${files.source}. Use git apply on the patch.`
          : `What “${title}” changed in its copy of the files.`}
      </p>
      {#each diffs as diff, index (diff.path)}
        <FileDiffView {diff} open={index < OPEN_AT_FIRST} />
      {:else}
        <EmptyState title="No changes are waiting" />
      {/each}
    {:catch failure}
      <Notice kind="error">{messageOf(failure)}</Notice>
    {/await}
  </div>
  {#snippet footer()}
    {#await loading.catch(() => undefined) then review}
      {#if review?.diffs.some(({ lines }) => lines)}
        <Button
          icon={Download}
          variant={review.files?.source ? 'primary' : 'secondary'}
          onclick={() => attempt(() => downloadPatch(app, review))}
        >
          Download patch
        </Button>
      {/if}
      {#if conflicts.length > 0}
        <Button variant="primary" onclick={onclose}>Done</Button>
      {:else if review?.files?.workspace === 'isolated' && review.diffs.length > 0}
        <Button variant="primary" {busy} onclick={apply}>Apply changes</Button>
      {/if}
    {/await}
  {/snippet}
</Dialog>
