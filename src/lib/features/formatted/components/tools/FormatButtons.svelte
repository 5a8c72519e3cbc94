<!-- @component The formatting buttons of the toolbar at the selection. -->
<script lang="ts">
  import Bold from '@lucide/svelte/icons/bold';
  import Code from '@lucide/svelte/icons/code';
  import Italic from '@lucide/svelte/icons/italic';
  import Link from '@lucide/svelte/icons/link';
  import Strikethrough from '@lucide/svelte/icons/strikethrough';
  import { liveState } from '$lib/ui/canvas/editor/watch';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { isStyled } from '../../commands/inline';
  import { FORMAT_COMMANDS } from '../../commands/by-name';
  import { linkAddress } from '../../commands/links';
  import { placeOf } from '../../tables/model';
  import { editLink, shortcutOf } from './menus';
  import StyleMenu from './StyleMenu.svelte';

  const { open }: { open: OpenFile } = $props();

  const BUTTONS = [
    { label: 'Bold', style: 'StrongEmphasis', icon: Bold },
    { label: 'Italic', style: 'Emphasis', icon: Italic },
    { label: 'Strikethrough', style: 'Strikethrough', icon: Strikethrough },
    { label: 'Code', style: 'InlineCode', icon: Code },
  ] as const;
  /** On a touch screen the toolbar is docked beside the writing bar, which has the same menu. */
  const hasStyleMenu = !matchMedia('(pointer: coarse)').matches;

  const { editor } = $derived(open);
  const state = $derived(editor && liveState(editor));
</script>

{#if editor && state}
  {#if hasStyleMenu && !placeOf(state())}
    <StyleMenu {editor} label="Turn into" />
    <span class="mx-0.5 h-4 border-s"></span>
  {/if}
  {#each BUTTONS as { label, style, icon } (label)}
    <IconButton
      {icon}
      {label}
      size="sm"
      title="{label} ({shortcutOf(label)})"
      pressed={isStyled(state(), style)}
      onclick={() => FORMAT_COMMANDS[label](editor)}
    />
  {/each}
  <IconButton
    icon={Link}
    label="Link"
    size="sm"
    title="Link ({shortcutOf('Link')})"
    pressed={linkAddress(state()) !== undefined}
    onclick={() => attempt(() => editLink(editor))}
  />
  <span class="mx-0.5 h-4 border-s phone:hidden"></span>
{/if}
