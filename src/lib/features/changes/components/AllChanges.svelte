<!-- @component One diff across all files, over the whole window. -->
<script lang="ts">
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import Download from '@lucide/svelte/icons/download';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import List from '@lucide/svelte/icons/list';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import { phone } from '$lib/ui/kit/media';
  import Modal from '$lib/ui/kit/overlays/Modal.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import Slot from '$lib/ui/Slot.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import { presentFile } from '../revert';
  import type { WorkspaceChange } from '../scopes';
  import ChangeBrowser from './ChangeBrowser.svelte';
  import type { DiffActions } from './diff/actions';
  import Counts from './diff/Counts.svelte';
  import { LineCounts } from './diff/line-counts.svelte';
  import { Review } from './review.svelte';

  interface Props {
    workspace: Workspace;
    /** A project's page has none. */
    view?: ConversationView;
    /** The id of the reply whose changes are shown first. */
    reply?: string;
    onclose: () => void;
  }

  const { workspace, view, reply, onclose }: Props = $props();

  const SIDE_BY_SIDE = 'changes.sideBySide';
  const app = getApp();
  const { local, store } = app;
  const review = untrack(() => new Review(workspace, view, reply));
  const { files, error } = $derived(review.changes);
  const counted = $derived(files?.filter(({ apart }) => !apart) ?? []);
  const counts = new LineCounts(store.blobs, () => counted);
  const patch = new Job();
  let sideBySide = $state(local.get(SIDE_BY_SIDE, false));
  let showsIndex = $state(false);

  const actions: DiffActions<WorkspaceChange> = $derived({
    presentHash: (change) => review.presentHash(change),
    revert: (change, blocks) => attempt(() => review.revert(change, blocks)),
    open: view && ((change, line) => open(view, presentFile(workspace, change)?.id ?? '', line)),
  });

  function open(view: ConversationView, id: string, line?: number): void {
    if (line) view.showLine(id, line);
    else view.showFile(id);
    view.filesOpen = false;
    onclose();
  }
</script>

<Modal
  label="All changes"
  {onclose}
  class="m-auto h-[calc(100dvh-2rem)] max-h-none w-[calc(100vw-2rem)] max-w-420 animate-appear rounded-2xl border bg-raised phone:h-dvh phone:w-screen phone:rounded-none phone:border-0"
>
  <header
    class="flex shrink-0 flex-wrap items-center gap-x-2 border-b py-2 ps-4 pe-2 phone:gap-x-1 phone:gap-y-2 phone:ps-3"
  >
    <h2 class="text-base font-semibold">All changes</h2>
    <p class="flex grow items-center gap-2 ps-1 text-xs text-muted">
      {#if files}{formatCount(counted.length, 'file')}<Counts count={counts.total(counted)} />{/if}
    </p>
    <div class="flex min-w-0 items-center gap-1 phone:order-last phone:w-full">
      {#if review.scopes.length > 1}
        <Select
          label="Changes to show"
          hideLabel
          options={review.scopes}
          bind:value={review.scope}
          class="w-64 min-w-0 phone:grow"
        />
      {:else}
        <span class="grow pe-2 text-muted">{review.scopes[0]?.label}</span>
      {/if}
      {#if phone.current}
        <IconButton
          icon={List}
          label="List of files"
          pressed={showsIndex}
          disabled={!files?.length}
          onclick={() => (showsIndex = !showsIndex)}
        />
      {:else}
        <IconButton
          icon={Columns2}
          label="Side by side"
          pressed={sideBySide}
          onclick={() => local.set(SIDE_BY_SIDE, (sideBySide = !sideBySide))}
        />
      {/if}
      <Button
        variant={phone.current ? 'ghost' : 'secondary'}
        icon={Download}
        disabled={!files?.length}
        busy={patch.busy}
        onclick={() => patch.run(() => attempt(() => review.downloadPatch()))}
      >
        <span class="phone:sr-only">Download patch</span>
      </Button>
    </div>
    <Slot name="changesActions" props={{ app, workspace, session: view?.session }} />
    <IconButton icon={X} label="Close" onclick={onclose} />
  </header>
  {#if error}
    <EmptyState title="The changes cannot be listed">{error}</EmptyState>
  {:else if !files}
    <div class="m-auto text-muted"><Spinner label="Comparing" /></div>
  {:else if files.length === 0}
    <EmptyState icon={FileDiff} title="No changes">
      What you, an agent or a script change in the files appears here.
    </EmptyState>
  {:else}
    {#key review.scope}
      <ChangeBrowser
        blobs={store.blobs}
        {files}
        {counts}
        {actions}
        sideBySide={sideBySide && !phone.current}
        bind:showsIndex
      />
    {/key}
  {/if}
  <div role="status" class="shrink-0">
    {#if review.reverts.length > 0}
      <div class="flex items-center gap-3 border-t bg-soft py-1.5 ps-4 pe-2">
        <p class="min-w-0 grow wrap-anywhere">{review.reverts.at(-1)?.message}</p>
        <Button size="sm" onclick={() => attempt(() => review.undo())}>Undo</Button>
      </div>
    {/if}
  </div>
</Modal>
