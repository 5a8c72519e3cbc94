<script lang="ts">
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { untrack } from 'svelte';
  import type { Session } from '$lib/workspace/session';
  import { getFeatures } from '../features.svelte';
  import Button from '../kit/Button.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { isFreeEscape } from '../kit/overlays/escape';
  import { attempt } from '../kit/toast';
  import Slot from '../Slot.svelte';
  import { getApp } from '../state/app-context';
  import { viewOf } from '../state/view.svelte';
  import FileCanvas from './FileCanvas.svelte';
  import History from './History.svelte';
  import { OpenFile } from './open-file.svelte';
  import PaneHeader from './PaneHeader.svelte';
  import StreamingFileView from './StreamingFileView.svelte';

  const { session }: { session: Session } = $props();
  const features = getFeatures();

  const VIEWER_FIELD = '[data-viewer] :is(input, textarea)';
  const app = getApp();
  const view = $derived(viewOf(session, app));
  const fileId = $derived(view.canvas?.id);
  const open = $derived.by(() => {
    const file = fileId === undefined ? undefined : session.canvas;
    const owner = view;
    return file && untrack(() => new OpenFile(owner, file, features));
  });
  // A file that is streaming never takes the canvas away from someone who is typing in it.
  const streamingFile = $derived.by(() => {
    const file = view.run?.streamingFile;
    return file &&
      !(open?.hasFocus && open.mode === 'editor') &&
      !document.activeElement?.matches(VIEWER_FIELD)
      ? file
      : undefined;
  });

  $effect(() => {
    const shown = view;
    return () => (shown.fullScreen = false);
  });
</script>

<svelte:window onkeydown={(event) => view.fullScreen && isFreeEscape(event) && (view.fullScreen = false)} />

<section aria-label="Canvas pane" class="@container flex min-h-0 grow flex-col overflow-y-auto bg-page">
  <div class="contents has-[~[data-fills-pane]]:hidden">
    {#if streamingFile}<StreamingFileView {view} file={streamingFile} />{/if}
    <div class={streamingFile ? 'hidden' : 'contents'}>
      {#if open}
        {#key open}<FileCanvas {open} />{/key}
      {:else}
        <PaneHeader {view}><History {view} /></PaneHeader>
        <EmptyState icon={SquarePen} title="No canvas is open">
          Write a document or a script here, alone or with the agent.
          {#snippet actions()}
            <Button variant="primary" onclick={() => attempt(() => view.newCanvas('', 'python'))}>
              New canvas
            </Button>
          {/snippet}
        </EmptyState>
      {/if}
    </div>
  </div>
  <Slot name="belowCanvas" props={{ view, session }} />
</section>
