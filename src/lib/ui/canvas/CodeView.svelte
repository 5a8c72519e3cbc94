<!-- @component A CodeMirror view that fills its parent. `create` runs once: key the component to start again. -->
<script lang="ts">
  import type { EditorStateConfig, Extension } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { applyDisplayOptions, startingState, type DisplayOptions } from './editor/setup';

  interface Props extends Omit<DisplayOptions, 'formatting'> {
    /** A new view waits while it is loading, so that no source flashes by. */
    formatting?: Extension | 'loading';
    create: () => EditorStateConfig;
    editor?: EditorView;
    /** Takes the view off the page. It keeps its cursor, undo history and scroll position, and can still be changed. */
    hidden?: boolean;
  }

  let { create, language, wrap, formatting, hidden = false, editor = $bindable() }: Props = $props();

  // Each prop is derived separately, so that a new revision of the same file does not reconfigure the editor.
  const wrapping = $derived(wrap);
  const isHidden = $derived(hidden);
  // A file that is only previewed is not parsed for highlighting.
  let hasBeenShown = $state(false);
  let isReady = $state(false);
  $effect.pre(() => {
    if (!isHidden) hasBeenShown = true;
    if (formatting !== 'loading') isReady = true;
  });
  const format = $derived(hasBeenShown && formatting !== 'loading' ? formatting : undefined);
  const grammar = $derived(hasBeenShown && !format ? language : 'text');

  function mount(parent: HTMLElement): () => void {
    const view = untrack(() => new EditorView({ state: startingState(create(), wrap || !!format), parent }));
    editor = view;
    $effect(() => {
      const options = { language: grammar, wrap: wrapping, formatting: format };
      return untrack(() => applyDisplayOptions(view, options));
    });
    $effect(() => {
      if (!isHidden) return;
      const position = view.scrollSnapshot();
      const { doc } = view.state;
      view.dom.remove();
      return () => {
        parent.append(view.dom);
        if (parent.isConnected && view.state.doc === doc)
          queueMicrotask(() => view.dispatch({ effects: position }));
      };
    });
    return () => view.destroy();
  }
</script>

<div
  {@attach isReady && mount}
  class={['isolate min-h-0 grow basis-0 overflow-hidden', isReady && 'empty:hidden']}
></div>
