<script lang="ts">
  import type { EditorStateConfig } from '@codemirror/state';
  import { EditorView, placeholder } from '@codemirror/view';
  import { onDestroy, tick, untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { markUntrusted } from '$lib/workspace/files/untrusted-text';
  import type { Canvas } from '$lib/workspace/revisions/canvas';
  import { getFeatures } from '../features.svelte';
  import Notice from '../kit/Notice.svelte';
  import CodeView from './CodeView.svelte';
  import { reportSelection } from './editor/selection';
  import { editing, goToLines } from './editor/setup';
  import { formattingOf } from './formatting.svelte';
  import { offerIfDropped } from './offer-dropped';
  import type { OpenFile } from './open-file.svelte';

  const props: { open: OpenFile } = $props();

  const JUST_MADE_MS = 5000;
  const open = untrack(() => props.open);
  let opening = $state.raw(open.workspace.openCanvas(open.id));

  const features = getFeatures();
  const path = $derived(open.file.path);
  const formatting = $derived(
    open.formatted
      ? formattingOf(features, { workspace: open.workspace, path, follow: open.follow.bind(open) })
      : undefined,
  );

  $effect(() =>
    open.canvas?.replaced.subscribe((replaced) => {
      if (!replaced) return;
      untrack(close);
      opening = open.workspace.openCanvas(open.id);
    }),
  );

  function create(canvas: Canvas): EditorStateConfig {
    open.canvas = canvas;
    const { author, time } = open.file.revision;
    const justMade = canvas.text.length === 0 && author === 'user' && Date.now() - time < JUST_MADE_MS;
    if (justMade) open.resume();
    const report = EditorView.updateListener.of(({ state, view }) => {
      open.hasSelection = !state.selection.main.empty;
      open.hasFocus = view.hasFocus;
    });
    // The editor inserts a dropped file's text as if it were typed.
    const noteDrop = EditorView.domEventObservers({
      drop: ({ dataTransfer }) => void (dataTransfer?.files.length && markUntrusted(open.workspace, open.id)),
    });
    return {
      doc: canvas.text.toJSON(),
      extensions: [
        editing(canvas.text),
        placeholder('Type here, or ask the agent.'),
        report,
        reportSelection(open.sink, () => open.mode === 'editor'),
        noteDrop,
      ],
    };
  }

  $effect(() => {
    const { editor, place } = open;
    const lines = place?.lines;
    if (editor && lines) void tick().then(() => goToLines(editor, lines));
  });

  function close(): void {
    open.canvas = open.editor = undefined;
    const { path } = open.file;
    void opening.then(({ value }) => offerIfDropped(open.workspace.volume.store, value, path));
    // Typing becomes a revision after a pause. The editor is closing, so make that revision now.
    void opening.then((handle) => open.workspace.checkpoint().finally(() => handle.release()));
  }

  onDestroy(close);
</script>

{#await opening then { value }}
  <CodeView
    create={() => create(value)}
    language={open.language.id}
    wrap={open.wrap}
    {formatting}
    hidden={open.mode !== 'editor'}
    bind:editor={open.editor}
  />
{:catch error}
  <Notice kind="error" title="This file could not be opened." class="m-4">{messageOf(error)}</Notice>
{/await}
