<!-- @component The hunks of one text file. -->
<script lang="ts" generics="File extends DiffFile">
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import Button from '$lib/ui/kit/Button.svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { phone } from '$lib/ui/kit/media';
  import type { Block, Hunk } from '$lib/workspace/checkout/diff/hunks';
  import type { DiffFile } from '../../diff-file';
  import { colourLines, type LineColours } from '../../line-colours';
  import { rowsOf, type LineRow, type Row } from '../../rows';
  import type { SideName, TextDiff } from '../../text-diff';
  import type { DiffActions } from './actions';
  import DiffLine from './DiffLine.svelte';
  import type { FileView } from './file-view.svelte';
  import HunkBar from './HunkBar.svelte';
  import NearScreen from './NearScreen.svelte';
  import type { ShownDiff } from './shown-diff';

  interface Props {
    shown: ShownDiff<File>;
    text: TextDiff;
    view: FileView;
    sideBySide: boolean;
    actions?: DiffActions<File>;
  }

  const { shown, text, view, sideBySide, actions }: Props = $props();

  const GROUP = 40;
  const { file, standings } = $derived(shown);
  const hasBothSides = $derived(text.old.length > 0 && text.now.length > 0);
  const isSplit = $derived(sideBySide && hasBothSides);
  const exists = $derived(!!file.after && !!actions?.presentHash(file));
  const rows = $derived(rowsOf(text.hunks, text.old.length, view.revealed, isSplit));
  const groups = $derived(
    Array.from({ length: Math.ceil(rows.length / GROUP) }, (_, at) =>
      rows.slice(at * GROUP, (at + 1) * GROUP),
    ),
  );

  // The colours name their text, so that a new version of the file never gets those of the one before.
  let coloured = $state.raw<{ text: TextDiff; old?: LineColours; now?: LineColours }>();
  $effect(() => {
    const [stop, current] = [new AbortController(), text];
    Promise.all([current.old, current.now].map((lines) => colourLines(file.path, lines, stop.signal)))
      .then(([old, now]) => stop.signal.aborted || (coloured = { text: current, old, now }))
      // Without its grammar the code is still there to read.
      .catch(console.warn);
    return () => stop.abort();
  });

  /** Opens the file where a line of the diff stands now. */
  function open(index: number): void {
    const near = text.blocks.findLast(({ newStart }) => newStart <= index) ?? (text.blocks[0] as Block);
    const shift = (standings?.get(near)?.line ?? near.newStart) - near.newStart;
    actions?.open?.(file, Math.max(1, index + shift + 1));
  }

  function keyOf(row: Row): string {
    return row.kind === 'line' ? `${row.old} ${row.now}` : `${row.hunk?.oldStart ?? `to ${row.hidden?.[1]}`}`;
  }
</script>

{#snippet line({ block, ...at }: LineRow, side: SideName, hasBothNumbers = false)}
  {const index = $derived(at[side])}
  {#if index === undefined}
    <div class="bg-side"></div>
  {:else}
    <DiffLine
      {text}
      {side}
      {index}
      {block}
      gutter={hasBothNumbers ? [at.old, at.now] : [index]}
      colours={coloured?.text === text ? coloured[side] : undefined}
      onopen={exists && actions?.open ? () => open(at.now ?? block?.newStart ?? 0) : undefined}
    />
  {/if}
{/snippet}

{#snippet hunkActions({ blocks }: Hunk)}
  {const first = $derived((blocks[0] as Block).newStart)}
  {const states = $derived(blocks.map((block) => standings?.get(block)?.state ?? 'stands'))}
  {#if actions?.open}
    <IconButton icon={SquarePen} size="sm" label="Open at line {first + 1}" onclick={() => open(first)} />
  {/if}
  {#if states.includes('edited')}
    <Chip>Edited since</Chip>
  {:else if !states.includes('stands')}
    <Chip>Reverted</Chip>
  {:else if actions?.revert}
    <Button variant="ghost" size="sm" icon={Undo2} onclick={() => actions.revert?.(file, blocks)}>
      Revert hunk
    </Button>
  {/if}
{/snippet}

<div
  dir="ltr"
  class="font-mono text-xs/5 [font-variant-ligatures:none]"
  style:--digits={Math.max(2, String(Math.max(text.old.length, text.now.length)).length)}
>
  {#each groups as group, at (at)}
    <NearScreen
      estimate={group.reduce((sum, { kind }) => sum + (kind === 'bar' ? 32 : 20), 0)}
      eager={at === 0}
    >
      {#each group as row (keyOf(row))}
        {#if row.kind === 'line' && isSplit}
          <div class="grid grid-cols-2 divide-x">{@render line(row, 'old')}{@render line(row, 'now')}</div>
        {:else if row.kind === 'line'}
          {@render line(row, row.now === undefined ? 'old' : 'now', hasBothSides && !phone.current)}
        {:else if row.hidden || (file.before && file.after)}
          <HunkBar
            {row}
            length={text.old.length}
            onreveal={(range) => (view.revealed = [...view.revealed, range])}
          >
            {#if row.hunk && exists && file.before?.hash}{@render hunkActions(row.hunk)}{/if}
          </HunkBar>
        {/if}
      {/each}
    </NearScreen>
  {/each}
</div>
