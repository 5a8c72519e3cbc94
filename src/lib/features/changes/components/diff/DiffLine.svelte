<!-- @component One line of one side, with its numbers and its sign. -->
<script lang="ts">
  import type { Block } from '$lib/workspace/checkout/diff/hunks';
  import type { LineColours } from '../../line-colours';
  import { piecesOf } from '../../pieces';
  import { withoutEnd, type SideName, type TextDiff } from '../../text-diff';

  interface Props {
    text: TextDiff;
    side: SideName;
    index: number;
    /** An unchanged line has none. */
    block?: Block;
    /** The indexes to show in the gutter's columns. */
    gutter: (number | undefined)[];
    colours?: LineColours;
    onopen?: () => void;
  }

  const { text, side, index, block, gutter, colours, onopen }: Props = $props();

  const spans = $derived(colours?.(index) ?? [{ text: withoutEnd(text[side][index] ?? '') }]);
  const pieces = $derived(piecesOf(spans, block && text.wordsIn(side, index, block)));
  const end = $derived(block && text.labelOfEnd(side, index, block));
  const tag = $derived(block ? (side === 'old' ? 'del' : 'ins') : 'span');
</script>

<div class={['line', block && side]}>
  <!-- The hunk's bar has a button for the same, so this is only a shortcut for a mouse. -->
  <span aria-hidden="true" class={['gutter', onopen && 'opens']} onclick={onopen}>
    {#each gutter as at, column (column)}<span data-text={at === undefined ? '' : at + 1}></span>{/each}
  </span>
  <span class="sign" data-text={block ? (side === 'old' ? '−' : '+') : ''}></span>
  <svelte:element this={tag} class="code">
    {#each pieces as piece, at (at)}{#if piece.symbol}<span
          class={['symbol', piece.changed && 'changed']}
          data-text={piece.symbol}
        >
          <span class="sr-only">{piece.text}</span>
        </span>{:else}<span
          class={{
            changed: piece.changed,
            spaces: piece.blank,
            tabs: piece.blank && piece.text.includes('\t'),
          }}
          style:color={piece.style && !piece.changed ? `var(--${piece.style})` : undefined}
        >
          {piece.text}
        </span>{/if}{/each}{#if end}<span class="symbol ms-1.5" data-text={end}></span>{/if}
  </svelte:element>
</div>

<style>
  .line {
    display: flex;
    min-width: 0;
  }

  .old {
    --tint: var(--color-danger);
    background: color-mix(in srgb, var(--color-danger-soft) 75%, transparent);
  }

  .now {
    --tint: var(--color-accent);
    background: color-mix(in srgb, var(--color-soft) 75%, transparent);
  }

  /* Generated text stays out of what is copied. */
  [data-text]::before {
    content: attr(data-text);
  }

  .gutter {
    display: flex;
    color: var(--color-muted);
    text-align: end;
  }

  .gutter > span {
    width: calc(var(--digits) * 1ch + 0.75rem);
  }

  .opens {
    cursor: pointer;
  }

  .opens:hover {
    color: var(--color-ink);
    text-decoration: underline;
  }

  @media (pointer: coarse) {
    .opens {
      pointer-events: none;
    }
  }

  .sign {
    flex: none;
    width: 1.5rem;
    color: var(--tint);
    text-align: center;
  }

  .code {
    flex: 1;
    min-width: 0;
    min-height: 1lh;
    padding-inline-end: 0.5rem;
    overflow-wrap: anywhere;
    white-space: break-spaces;
    text-decoration: none;
    tab-size: 4;
  }

  .changed {
    border-radius: 2px;
    background-color: color-mix(in srgb, var(--tint) 22%, transparent);
  }

  .spaces {
    background-image: radial-gradient(circle, var(--color-muted) 1px, transparent 1.5px);
    background-size: 1ch 100%;
  }

  .tabs {
    background-image: linear-gradient(var(--color-muted), var(--color-muted));
    background-position: center;
    background-repeat: no-repeat;
    background-size: calc(100% - 4px) 1px;
  }

  .symbol {
    position: relative;
    padding-inline: 0.2rem;
    border: 1px solid var(--color-edge);
    border-radius: 4px;
    font-size: 0.625rem;
    white-space: nowrap;
  }
</style>
