<!-- @component The strip under a Markdown text. It also gives the editor the shortcuts for formatting. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import { extendEditor } from '$lib/ui/canvas/editor/extend';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { formatKeymap } from './keymap';
  import { editLink, insertMenu } from './menus';
  import Outline from './Outline.svelte';
  import StyleMenu from './StyleMenu.svelte';
  import TableMenu from './TableMenu.svelte';
  import { undoSteps } from './undo-steps';
  import WordCount from './WordCount.svelte';

  const { open }: { open: OpenFile } = $props();

  const { editor } = $derived(open);
  const keymap = formatKeymap((view) => void attempt(() => editLink(view)));

  $effect(() => {
    const view = editor;
    return view && untrack(() => extendEditor(view, [keymap, undoSteps]));
  });
</script>

{#if open.mode === 'editor'}
  <div
    role="group"
    aria-label="Writing"
    class="flex h-9 shrink-0 items-center border-t px-2 touch:h-auto touch:min-h-11"
  >
    {#if editor}
      <StyleMenu {editor} label="Style" side="top" />
      <Menu label="Insert" items={insertMenu(editor, open)} side="top" align="start">
        {#snippet trigger(props)}
          <Button variant="ghost" size="sm" icon={Plus} {...props}>
            <span class="@max-md:sr-only">Insert</span>
          </Button>
        {/snippet}
      </Menu>
      <TableMenu {editor} />
      <WordCount {editor} />
      <Outline {editor} />
    {/if}
  </div>
{/if}
