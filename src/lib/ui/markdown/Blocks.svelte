<script lang="ts">
  import type { Block, ListItem } from '$lib/markdown/nodes';
  import { directionOf } from '$lib/markdown/words';
  import CodeBlock from './CodeBlock.svelte';
  import Formula from './Formula.svelte';
  import type { MarkdownHost } from './host';
  import Inlines from './Inlines.svelte';
  import { jumpTo } from './jumps';
  import Table from './Table.svelte';

  const { blocks, host }: { blocks: Block[]; host: MarkdownHost } = $props();
</script>

{#snippet listItems(items: ListItem[])}
  {#each items as item, index (index)}
    {#if item.checked === undefined}
      <li>{@render flow(item.blocks)}</li>
    {:else}
      <li class="task">
        <input type="checkbox" checked={item.checked} disabled aria-label="Done" />{@render flow(item.blocks)}
      </li>
    {/if}
  {/each}
{/snippet}

{#snippet flow(blocks: Block[])}
  {#each blocks as block, index (index)}
    {#if block.kind === 'paragraph'}
      <p dir={directionOf(block)}><Inlines nodes={block.children} {host} /></p>
    {:else if block.kind === 'heading'}
      <svelte:element this={`h${block.level}`} dir={directionOf(block)}>
        <Inlines nodes={block.children} {host} />
      </svelte:element>
    {:else if block.kind === 'list'}
      {#if block.start === undefined}
        <ul dir={directionOf(block)}>{@render listItems(block.items)}</ul>
      {:else}
        <ol dir={directionOf(block)} start={block.start}>{@render listItems(block.items)}</ol>
      {/if}
    {:else if block.kind === 'code'}
      <CodeBlock {block} {host} />
    {:else if block.kind === 'table'}
      <Table table={block} {host} />
    {:else if block.kind === 'math'}
      <Formula tex={block.tex} display />
    {:else if block.kind === 'quote'}
      <blockquote dir={directionOf(block)}>{@render flow(block.blocks)}</blockquote>
    {:else if block.kind === 'footnote'}
      <div class="footnote" dir={directionOf(block)} data-footnote={block.number}>
        <button
          type="button"
          class="footnote-link"
          aria-label="Back from footnote {block.number}"
          onclick={jumpTo('mention', block.number)}
        >
          [{block.number}]
        </button>
        <div>{@render flow(block.blocks)}</div>
      </div>
    {:else if block.kind === 'source'}
      <pre class="source"><Inlines nodes={[{ kind: 'text', text: block.text }]} {host} /></pre>
    {:else}
      <hr />
    {/if}
  {/each}
{/snippet}

{@render flow(blocks)}
