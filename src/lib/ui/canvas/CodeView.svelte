<!-- @component A CodeMirror view that fills its parent. `create` runs once: key the component to start again. -->
<script lang="ts">
  import type { EditorStateConfig } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { applyDisplayOptions, type DisplayOptions } from './editor/setup';

  interface Props extends DisplayOptions {
    create: () => EditorStateConfig;
    editor?: EditorView;
  }

  let { create, language, wrap, editor = $bindable() }: Props = $props();

  // Each prop is derived separately, so that a new revision of the same file does not reconfigure the editor.
  const grammar = $derived(language);
  const wrapping = $derived(wrap);

  function mount(parent: HTMLElement): () => void {
    const view = untrack(() => new EditorView({ ...create(), parent }));
    editor = view;
    $effect(() => {
      const options = { language: grammar, wrap: wrapping };
      return untrack(() => applyDisplayOptions(view, options));
    });
    return () => view.destroy();
  }
</script>

<div {@attach mount} class="isolate min-h-0 grow basis-0 overflow-hidden"></div>
