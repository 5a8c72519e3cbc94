<!-- @component Shows a file's text in its viewer, and follows edits once typing pauses. Put it in a flex column. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { TextViewer } from './find-viewer';
  import PlainText from './PlainText.svelte';
  import type { SelectionSink } from './selection/sink';
  import type { TextViewerProps } from './viewer-types';
  import ViewerFailure from './ViewerFailure.svelte';
  import ViewerFrame from './ViewerFrame.svelte';

  interface Props extends Omit<TextViewerProps, 'onselect' | 'onfail'> {
    viewer: TextViewer;
    sink?: SelectionSink;
  }

  const { viewer, sink, path, text, source, ...rest }: Props = $props();

  const TYPING_PAUSE_MS = 250;
  let settled = $state.raw(untrack(() => ({ path, text })));
  const shown = $derived(settled.path === path && !viewer.edits ? settled.text : text);

  let changedAt = -Infinity;

  // A change that comes alone, as the agent's do, is shown at once.
  $effect(() => {
    const latest = { path, text };
    if (untrack(() => settled.path === path && settled.text === text)) return;
    const isTyping = performance.now() - changedAt < TYPING_PAUSE_MS;
    changedAt = performance.now();
    const timer = setTimeout(() => (settled = latest), isTyping ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
</script>

{#key `${source.id} ${path}`}
  <ViewerFrame load={viewer.text} props={{ path, text: shown, source, ...rest }} {sink}>
    {#snippet fallback(error, retry)}
      <ViewerFailure {path} {error} {retry} />
      <PlainText {text} {sink} place={rest.place} />
    {/snippet}
  </ViewerFrame>
{/key}
