<!-- @component The text of a reference, with its rows as a table and its marks drawn. -->
<script lang="ts">
  import type { Reference } from '$lib/domain/conversation/events';
  import { partsOf, type MarkedText } from '$lib/workspace/reference-parts';

  const { reference }: { reference: Reference } = $props();

  const parts = $derived(partsOf(reference));
</script>

{#snippet marked(nodes: MarkedText)}
  {#each nodes as node, index (index)}
    {#if typeof node === 'string'}
      {node}
    {:else}
      <svelte:element this={node.mark}>{@render marked(node.children)}</svelte:element>
    {/if}
  {/each}
{/snippet}

{#snippet row(cells: MarkedText[], tag: 'th' | 'td')}
  <tr>
    {#each cells as cell, index (index)}
      <svelte:element
        this={tag}
        dir="auto"
        class={[
          'max-w-64 px-2 text-start align-top not-first:border-s first:ps-0',
          tag === 'th' && 'border-b font-medium',
        ]}
      >
        {@render marked(cell)}
      </svelte:element>
    {/each}
  </tr>
{/snippet}

{#each parts as part, index (index)}
  {#if part.kind === 'text'}
    <p dir="auto" class="wrap-anywhere whitespace-pre-wrap">{@render marked(part.text)}</p>
  {:else}
    <table class="w-max wrap-break-word whitespace-pre-wrap">
      {#if part.header}<thead>{@render row(part.header, 'th')}</thead>{/if}
      <tbody>
        {#each part.rows as cells, index (index)}{@render row(cells, 'td')}{/each}
      </tbody>
    </table>
  {/if}
{/each}
