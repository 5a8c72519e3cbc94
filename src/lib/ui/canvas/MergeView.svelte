<!-- @component Lets the user choose, wherever they and another writer changed the same lines. -->
<script lang="ts">
  import { getChunks, getOriginalDoc } from '@codemirror/merge';
  import type { EditorStateConfig, Text } from '@codemirror/state';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { messageOf } from '$lib/domain/errors';
  import type { Proposal } from '$lib/store/file-table';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { review, settle } from '$lib/workspace/revisions';
  import Bar from './Bar.svelte';
  import CodeView from './CodeView.svelte';
  import { compare, comparing, type Comparison } from './editor/comparison';
  import type { OpenFile } from './open-file.svelte';

  const props: { open: OpenFile; proposal: Proposal } = $props();

  const { open, proposal } = untrack(() => ({ ...props }));
  const reviewing = review(open.workspace, proposal);
  const loading = reviewing.then(({ present, proposed }) => compare(present, proposed));
  let editor = $state.raw<EditorView>();

  function finish(doc: Text): void {
    open.resume();
    void attempt(async () => {
      const { crlf } = await loading;
      await settle(open.workspace, await reviewing, doc.sliceString(0, doc.length, crlf ? '\r\n' : '\n'));
    });
  }

  function create(comparison: Comparison): EditorStateConfig {
    const whenAllChosen = EditorView.updateListener.of(({ state, transactions }) => {
      const chose = transactions.some((step) => step.isUserEvent('accept') || step.isUserEvent('revert'));
      if (chose && getChunks(state)?.chunks.length === 0) finish(state.doc);
    });
    return comparing(comparison, { accept: 'Use theirs', reject: 'Keep mine' }, whenAllChosen);
  }
</script>

<Bar>
  <span class="flex gap-1.5 text-xs">
    <span class="rounded-md bg-danger-soft px-2 py-0.5 text-danger">Yours</span>
    <span class="rounded-md bg-soft px-2 py-0.5 text-accent">Theirs</span>
  </span>
  {#snippet actions()}
    <Button size="sm" disabled={!editor} onclick={() => editor && finish(getOriginalDoc(editor.state))}>
      Keep all mine
    </Button>
    <Button size="sm" disabled={!editor} onclick={() => editor && finish(editor.state.doc)}>
      Use all theirs
    </Button>
    <Button size="sm" variant="ghost" onclick={() => open.resume()}>Later</Button>
  {/snippet}
</Bar>
{#await loading then comparison}
  <CodeView create={() => create(comparison)} language={open.language.id} wrap={open.wrap} bind:editor />
{:catch error}
  <Notice kind="error" class="m-4">{messageOf(error)}</Notice>
{/await}
