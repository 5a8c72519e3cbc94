<!-- @component Shows a file's text in its viewer, and follows edits once typing pauses. It fills its parent and scrolls. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Lazy from '../kit/Lazy.svelte';
  import type { TextViewer } from './find-viewer';
  import type { TextViewerProps } from './viewer-types';

  const { viewer, path, text, source, ...rest }: TextViewerProps & { viewer: TextViewer } = $props();

  const TYPING_PAUSE_MS = 250;
  let settled = $state.raw(untrack(() => ({ path, text })));
  const shown = $derived(settled.path === path && !viewer.edits ? settled.text : text);

  $effect(() => {
    const latest = { path, text };
    const timer = setTimeout(() => (settled = latest), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#key `${source.id} ${path}`}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
  <section
    aria-label="Preview"
    tabindex="0"
    data-viewer
    class="h-full min-h-0 grow overflow-auto -outline-offset-2"
  >
    <Lazy load={viewer.text} props={{ path, text: shown, source, ...rest }} quiet />
  </section>
{/key}
