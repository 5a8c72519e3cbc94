<script lang="ts">
  import { untrack } from 'svelte';
  import type { Canvas } from '$lib/workspace/revisions/canvas';
  import type { TextViewer } from '../preview/find-viewer';
  import Preview from '../preview/Preview.svelte';
  import type { TextEdit } from '../preview/viewer-types';
  import { applyEdit, forwardUndoKeys } from './editor/viewer-edits';
  import { liveText } from './live-text';
  import type { OpenFile } from './open-file.svelte';
  import { setPreviewedFile } from './previewed-file';

  const { open, canvas, viewer }: { open: OpenFile; canvas: Canvas; viewer: TextViewer } = $props();

  const text = $derived(liveText(canvas));
  const path = $derived(open.file.path);
  const source = $derived({ workspace: open.workspace, id: open.id });

  setPreviewedFile(untrack(() => open));

  function edit(change: TextEdit): void {
    if (open.editor) applyEdit(open.editor, change);
    open.sink.noteEdit();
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
    onopen={(target, place) => open.follow(target, place)}
    onedit={edit}
  />
</div>
