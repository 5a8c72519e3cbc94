<!-- @component A CodeMirror view that fills its parent. `create` runs once: key the component to start again. -->
<script lang="ts">
  import type { EditorStateConfig } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { applyDisplayOptions, type DisplayOptions } from './editor/setup';

  interface Props extends DisplayOptions {
    create: () => EditorStateConfig;
    editor?: EditorView;
    /** Takes the view off the page. It keeps its cursor, undo history and scroll position, and can still be changed. */
    hidden?: boolean;
  }

  let { create, language, wrap, hidden = false, editor = $bindable() }: Props = $props();

  // Each prop is derived separately, so that a new revision of the same file does not reconfigure the editor.
  const wrapping = $derived(wrap);
  const isHidden = $derived(hidden);
  // A file that is only previewed is not parsed for highlighting.
  let hasBeenShown = $state(false);
  $effect.pre(() => {
    if (!isHidden) hasBeenShown = true;
  });
  const grammar = $derived(hasBeenShown ? language : 'text');

  function mount(parent: HTMLElement): () => void {
    const view = untrack(() => new EditorView({ ...create(), parent }));
    editor = view;
    $effect(() => {
      const options = { language: grammar, wrap: wrapping };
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

<div {@attach mount} class="isolate min-h-0 grow basis-0 overflow-hidden empty:hidden"></div>
