<!-- @component What a child changed in its own files, to apply to the parent's, to commit or to download as a patch. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import { messageOf } from '$lib/base/errors';
  import DiffList from '$lib/features/changes/components/DiffList.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import { applyToParent, commitChild, downloadPatch, loadReview } from './changes';

  /** `reviewed` is the child's id. */
  const { session, reviewed, onclose }: PanelProps & { reviewed: string } = $props();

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

  function commit(): void {
    void attempt(() => commitChild(app, reviewed));
    onclose();
  }
</script>

<Dialog title="Review changes" size="lg" {onclose}>
  <div class="flex min-h-[calc(85dvh-9rem)] flex-col gap-3 phone:min-h-full">
    {#if conflicts.length > 0}
      <Notice kind="warning" title="Applied, with conflicts">
        {#each conflicts as message (message)}<p>{message}</p>{/each}
      </Notice>
    {:else if error}
      <Notice kind="error">{error}</Notice>
    {/if}
    {#await loading}
      <Spinner label="Comparing" />
    {:then { title, files, diffs, canCommit }}
      <p class="wrap-anywhere text-muted">
        What “{title}” changed in {files?.source ?? 'its copy of the files'}.
        {#if canCommit}These changes are not committed.{:else if files?.source}Use git apply on the patch.{/if}
      </p>
      {#if diffs.length > 0}
        <div class="flex min-h-64 grow flex-col overflow-hidden rounded-xl border">
          <DiffList blobs={app.store.blobs} files={diffs} />
        </div>
      {:else}
        <EmptyState title="No changes are waiting" />
      {/if}
    {:catch failure}
      <Notice kind="error">{messageOf(failure)}</Notice>
    {/await}
  </div>
  {#snippet footer()}
    {#await loading.catch(() => undefined) then review}
      {#if review?.diffs.length}
        <Button
          icon={Download}
          variant={review.files?.source && !review.canCommit ? 'primary' : 'secondary'}
          onclick={() => attempt(() => downloadPatch(app, review))}
        >
          Download patch
        </Button>
      {/if}
      {#if conflicts.length > 0}
        <Button variant="primary" onclick={onclose}>Done</Button>
      {:else if review?.files?.workspace === 'isolated' && review.diffs.length > 0}
        <Button variant="primary" {busy} onclick={apply}>Apply changes</Button>
      {:else if review?.canCommit && review.diffs.length > 0}
        <Button variant="primary" icon={GitCommit} onclick={commit}>Commit</Button>
      {/if}
    {/await}
  {/snippet}
</Dialog>
