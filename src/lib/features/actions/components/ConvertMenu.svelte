<!-- @component Convert… for a file that the editor cannot take: a workbook, or data that is large or not UTF-8. -->
<script lang="ts">
  import ArrowRightLeft from '@lucide/svelte/icons/arrow-right-left';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import { canBeRead, conversionChoices } from './conversion';

  const { open }: { open: OpenFile } = $props();

  const readable = $derived(canBeRead(open.workspace, open.file));
  const items = $derived(
    conversionChoices(open, async () => ({ content: await open.workspace.read(open.id) })),
  );
</script>

{#await readable then isReadable}{#if isReadable}
    <Menu label="Convert…" {items} side="top" align="start">
      {#snippet trigger(props)}
        <Button variant="ghost" icon={ArrowRightLeft} class="text-ink!" {...props}>Convert…</Button>
      {/snippet}
    </Menu>
  {/if}{/await}
