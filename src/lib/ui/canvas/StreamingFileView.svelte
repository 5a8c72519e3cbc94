<!-- @component A file filling in while the agent's call streams. -->
<script lang="ts">
  import { EditorView } from '@codemirror/view';
  import { languageOf } from '$lib/domain/file-kinds';
  import type { StreamingFile } from '$lib/domain/run';
  import { getFeatures } from '../features.svelte';
  import Chip from '../kit/Chip.svelte';
  import type { ConversationView } from '../state/view.svelte';
  import CodeView from './CodeView.svelte';
  import { readOnly } from './editor/setup';
  import { formattingOf, showsFormatted } from './formatting.svelte';
  import PaneHeader from './PaneHeader.svelte';

  const { view, file }: { view: ConversationView; file: StreamingFile } = $props();

  const FOLLOW_PIXELS = 120;
  const path = $derived(file.path ?? view.canvas?.path ?? '');
  const language = $derived(languageOf({ path, language: file.language }));
  const features = getFeatures();
  const formatting = $derived(
    showsFormatted(language.id)
      ? formattingOf(features, { workspace: view.session.workspace, path, follow: () => undefined })
      : undefined,
  );
  let editor = $state.raw<EditorView>();
  let shown = '';

  $effect(() => {
    if (!editor) return;
    const content = file.content.replaceAll('\r', '');
    const from = content.startsWith(shown) ? shown.length : 0;
    const { scrollHeight, scrollTop, clientHeight } = editor.scrollDOM;
    const following = scrollHeight - scrollTop - clientHeight < FOLLOW_PIXELS;
    editor.dispatch({
      changes: { from, to: shown.length, insert: content.slice(from) },
      effects: following ? EditorView.scrollIntoView(content.lastIndexOf('\n') + 1) : [],
    });
    shown = content;
  });
</script>

<PaneHeader {view}>
  <span class="truncate px-2 font-semibold">{path}</span>
  <Chip tone="accent" class="animate-pulse">Writing…</Chip>
</PaneHeader>
<CodeView
  create={() => ({ extensions: readOnly('Draft') })}
  language={language.id}
  wrap={language.category === 'prose'}
  {formatting}
  bind:editor
/>
