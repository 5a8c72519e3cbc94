<!-- @component Shows the toolbar of the editor's selection, once the selection is made and while the user works in the editor. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import type { CanvasProps } from './slots';
  import FloatingBar from './FloatingBar.svelte';

  const props: CanvasProps = $props();

  const { open } = $derived(props);
  let isDragging = $state(false);
  let isElsewhere = $state(false);

  $effect(() => {
    const { editor } = open;
    if (!editor) return;
    const stops = [
      on(editor.contentDOM, 'pointerdown', (press) => (isDragging = press.pointerType === 'mouse')),
      ...['pointerup', 'pointercancel'].map((type) => on(window, type, () => (isDragging = false))),
      on(document, 'focusin', ({ target }) => {
        // A dialog gives the focus back when it closes, perhaps to a button of the toolbar.
        if (!(target instanceof Element) || target.closest(':modal')) return;
        isElsewhere = !editor.dom.contains(target) && !target.closest('[data-selection-toolbar]');
      }),
    ];
    return () => stops.forEach((stop) => stop());
  });
</script>

{#if open.editor && open.selection}
  <FloatingBar editor={open.editor} slotProps={props} hidden={isDragging || isElsewhere} />
{/if}
