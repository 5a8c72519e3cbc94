<script lang="ts">
  import type { EditorView } from '@codemirror/view';
  import ListTree from '@lucide/svelte/icons/list-tree';
  import Button from '$lib/ui/kit/Button.svelte';
  import Popover from '$lib/ui/kit/overlays/Popover.svelte';
  import Headings from './Headings.svelte';

  const { editor }: { editor: EditorView } = $props();
</script>

<Popover label="Outline" side="top" align="end" class="w-76 p-1">
  {#snippet trigger(props)}
    <Button variant="ghost" size="sm" icon={ListTree} {...props}>
      <span class="@max-md:sr-only">Outline</span>
    </Button>
  {/snippet}
  {#snippet children(close)}<Headings {editor} onjump={close} />{/snippet}
</Popover>
