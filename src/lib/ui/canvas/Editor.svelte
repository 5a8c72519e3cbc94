<script lang="ts">
  import type { EditorStateConfig } from '@codemirror/state';
  import { EditorView, placeholder } from '@codemirror/view';
  import { onDestroy, untrack } from 'svelte';
  import { messageOf } from '$lib/domain/errors';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import type { Canvas } from '$lib/workspace/canvas';
  import CodeView from './CodeView.svelte';
  import { editing } from './editor/setup';
  import type { OpenFile } from './open-file.svelte';

  const props: { open: OpenFile } = $props();

  const open = untrack(() => props.open);
  const opening = open.workspace.openCanvas(open.file.id);

  function create(canvas: Canvas): EditorStateConfig {
    open.canvas = canvas;
    const report = EditorView.updateListener.of(({ state, view }) => {
      open.hasSelection = !state.selection.main.empty;
      open.hasFocus = view.hasFocus;
    });
    return {
      doc: canvas.text.toJSON(),
      extensions: [
        editing(canvas.text),
        placeholder('Start typing, or ask the agent to write here.'),
        report,
      ],
    };
  }

  $effect(() => {
    const { editor, view } = open;
    if (!editor || view.wantedLine === undefined) return;
    const { doc } = editor.state;
    const { from, to } = doc.line(Math.max(1, Math.min(view.wantedLine, doc.lines)));
    view.wantedLine = undefined;
    editor.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    editor.focus();
  });

  onDestroy(() => {
    open.canvas = open.editor = undefined;
    // Typing that is still waiting for its pause becomes a revision now.
    void opening.then((handle) => open.workspace.checkpoint().finally(() => handle.release()));
  });
</script>

{#await opening then { value }}
  <CodeView
    create={() => create(value)}
    language={open.language.id}
    wrap={open.wrap}
    bind:editor={open.editor}
  />
{:catch error}
  <Notice kind="error" title="This file could not be opened." class="m-4">{messageOf(error)}</Notice>
{/await}
