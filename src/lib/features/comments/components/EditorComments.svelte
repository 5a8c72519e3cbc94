<!-- @component Connects a file's comments to its editor, and shows their list when that is open. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { CanvasProps } from '$lib/ui/canvas/slots';
  import { followVersion } from '../versions';
  import CommentList from './CommentList.svelte';
  import { connectEditor } from './connect-editor';
  import { commentsOf } from './file-comments.svelte';
  import { setActiveTint } from './tints';
  import { wantedThreads } from './wanted-threads';

  const { open, session }: CanvasProps = $props();

  const comments = $derived(commentsOf(open));
  const { view, editor } = $derived(open);
  const isRunning = $derived(view.run !== undefined);

  $effect(() => {
    const connected = editor;
    return connected && untrack(() => connectEditor(comments, connected));
  });

  $effect(() => {
    const effects = setActiveTint.of(comments.isListOpen ? comments.active : undefined);
    const shown = editor;
    untrack(() => shown?.dispatch({ effects }));
  });

  // While there is a run, it follows its own version.
  $effect(() => {
    if (isRunning) return;
    const { path } = view;
    untrack(() => followVersion(session, path));
  });

  $effect(() => {
    const id = wantedThreads.get(view);
    if (!id || !comments.threads.some((thread) => thread.id === id)) return;
    wantedThreads.delete(view);
    untrack(() => comments.show(id, { focus: true }));
  });
</script>

<!-- The list is not loaded on demand, or the first keys of a comment would go into the document. -->
{#if comments.isListOpen}<CommentList {comments} />{/if}
