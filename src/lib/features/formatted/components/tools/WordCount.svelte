<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import { followCount, type WordCount } from './follow-count';

  const { editor }: { editor: EditorView } = $props();

  let count = $state.raw<WordCount>();

  $effect(() => {
    const view = editor;
    return untrack(() => followCount(view, (found) => (count = found)));
  });
</script>

<p class="min-w-0 grow truncate px-2 text-end text-xs text-muted tabular-nums">
  {#if count}
    {count.selected === undefined ? '' : `${formatCount(count.selected)} of `}{formatCount(
      count.total,
      'word',
    )}
  {/if}
</p>
