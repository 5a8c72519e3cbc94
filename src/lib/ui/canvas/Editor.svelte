<script lang="ts">
  import type { EditorStateConfig } from '@codemirror/state';
  import { EditorView, placeholder } from '@codemirror/view';
  import { onDestroy, tick, untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { MAX_EDITABLE_BYTES } from '$lib/domain/files';
  import { beforeLastWrite } from '$lib/workspace/files/revisions';
  import { markUntrusted } from '$lib/workspace/files/untrusted-text';
  import type { Hunk } from '$lib/workspace/merging/line-diff';
  import { diffLines } from '$lib/workspace/merging/merge';
  import type { Canvas } from '$lib/workspace/revisions/canvas';
  import Notice from '../kit/Notice.svelte';
  import CodeView from './CodeView.svelte';
  import { reportSelection } from './editor/selection';
  import { editing, goToLines } from './editor/setup';
  import { markWritten } from './editor/written-lines';
  import { offerIfDropped } from './offer-dropped';
  import type { OpenFile } from './open-file.svelte';

  const props: { open: OpenFile } = $props();

  const JUST_MADE_MS = 5000;
  const open = untrack(() => props.open);
  let opening = $state.raw(open.workspace.openCanvas(open.id));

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

  const written = $derived(beforeLastWrite(open.revisions, open.view.session.conversation.path.value)?.hash);

  $effect(() => {
    const { editor } = open;
    if (!editor) return;
    let stale = false;
    void hunksSince(written, editor).then((hunks) => stale || markWritten(editor, hunks));
    return () => (stale = true);
  });

  async function hunksSince(hash: string | undefined, editor: EditorView): Promise<Hunk[]> {
    // The highlight is only a hint, so it is skipped if the earlier content is missing or is not text.
    const before = hash && (await open.workspace.volume.store.blobs.text(hash).catch(() => undefined));
    if (before === undefined || before.length > MAX_EDITABLE_BYTES) return [];
    return diffLines(before.split(/\r?\n/), editor.state.doc.toString().split(/\r?\n/));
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
    hidden={open.mode !== 'editor'}
    bind:editor={open.editor}
  />
{:catch error}
  <Notice kind="error" title="This file could not be opened." class="m-4">{messageOf(error)}</Notice>
{/await}
