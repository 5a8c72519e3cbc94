<!-- @component Shown while the cursor is in a formatted table. -->
<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import Table from '@lucide/svelte/icons/table';
  import { liveState } from '$lib/ui/canvas/editor/watch';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { placeOf } from '../../tables/model';
  import { tableMenu } from './menus';

  const { editor }: { editor: EditorView } = $props();

  const state = $derived(liveState(editor));
  const alignment = $derived.by(() => {
    const place = placeOf(state());
    return place && (place.table.align[place.column] ?? null);
  });
</script>

{#if alignment !== undefined}
  <Menu label="Table" items={tableMenu(editor, alignment)} side="top" align="start">
    {#snippet trigger(props)}
      <Button variant="ghost" size="sm" icon={Table} class="text-accent!" {...props}>
        <span class="@max-md:sr-only">Table</span>
      </Button>
    {/snippet}
  </Menu>
{/if}
