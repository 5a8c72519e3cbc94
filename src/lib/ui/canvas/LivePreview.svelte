<script lang="ts">
  import type { Canvas } from '$lib/workspace/revisions/canvas';
  import type { TextViewer } from '../preview/find-viewer';
  import Preview from '../preview/Preview.svelte';
  import type { TextEdit } from '../preview/viewer-types';
  import { applyEdit, forwardUndoKeys } from './editor/viewer-edits';
  import { liveText } from './live-text';
  import type { OpenFile } from './open-file.svelte';

  const { open, canvas, viewer }: { open: OpenFile; canvas: Canvas; viewer: TextViewer } = $props();

  const text = $derived(liveText(canvas));
  const path = $derived(open.file.path);
  const source = $derived({ workspace: open.workspace, id: open.id });

  const MAX_ERRORS = 100;
  let errors = $state.raw<string[]>([]);

  function edit(change: TextEdit): void {
    if (open.editor) applyEdit(open.editor, change);
    open.sink.noteEdit();
  }

  function report(error: string): void {
    if (errors.length < MAX_ERRORS) errors = [...errors, error];
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (It only listens to the viewer inside it.) -->
<div
  class="flex min-h-0 grow basis-0 flex-col"
  onkeydown={(event) => viewer.edits && open.editor && forwardUndoKeys(open.editor, event)}
>
  <Preview
    {path}
    {viewer}
    {source}
    text={text()}
    place={open.place}
    sink={open.sink}
    start={open.scriptsMayStart}
    onrun={() => (errors = [])}
    onerror={report}
    onopen={(target, place) => open.follow(target, place)}
    onedit={edit}
  />
</div>
{#if errors.length > 0}
  <div class="flex max-h-40 shrink-0 flex-col border-t bg-side text-xs">
    <h2 class="px-4 py-2.5 font-semibold">Console</h2>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
    <div role="log" aria-label="Console" tabindex="0" class="overflow-y-auto px-4 pb-2.5 -outline-offset-2">
      {#each errors as error, index (index)}
        <p class="font-mono leading-5 wrap-anywhere whitespace-pre-wrap text-danger">{error}</p>
      {/each}
    </div>
  </div>
{/if}
