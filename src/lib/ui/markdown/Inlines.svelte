<script lang="ts">
  import type { Inline } from '$lib/markdown/nodes';
  import FileImage from './FileImage.svelte';
  import Formula from './Formula.svelte';
  import type { MarkdownHost } from './host';
  import { jumpTo } from './jumps';
  import { piecesOf } from './weight';

  const { nodes, host }: { nodes: Inline[]; host: MarkdownHost } = $props();

  const pieces = $derived(piecesOf(nodes));
</script>

{#snippet run(nodes: Inline[])}
  {#each nodes as node, index (index)}
    {#if node.kind === 'text'}
      {node.text}
    {:else if node.kind === 'code'}
      <code>{node.text}</code>
    {:else if node.kind === 'strong'}
      <strong>{@render run(node.children)}</strong>
    {:else if node.kind === 'em'}
      <em>{@render run(node.children)}</em>
    {:else if node.kind === 'del'}
      <del>{@render run(node.children)}</del>
    {:else if node.kind === 'math'}
      <Formula tex={node.tex} display={node.display} />
    {:else if node.kind === 'link'}
      <a href={node.url} title={node.title} target="_blank" rel="noopener noreferrer">
        {@render run(node.children)}
      </a>
    {:else if node.kind === 'file-link'}
      {#if host.openFile}
        <button
          type="button"
          class="file-link"
          title={node.path}
          onclick={() => host.openFile?.(node.path, node.page ? { page: node.page } : undefined)}
        >
          {@render run(node.children)}
        </button>
      {:else}
        {@render run(node.children)}
      {/if}
    {:else if node.kind === 'heading-link'}
      <button type="button" class="file-link" onclick={jumpTo('heading', node.heading)}>
        {@render run(node.children)}
      </button>
    {:else if node.kind === 'footnote-link'}
      <sup>
        <button
          type="button"
          class="footnote-link"
          aria-label="Footnote {node.number}"
          data-mention={node.number}
          onclick={jumpTo('footnote', node.number)}
        >
          [{node.number}]
        </button>
      </sup>
    {:else if node.kind === 'file-image'}
      <FileImage path={node.path} alt={node.alt} {host} />
    {:else if node.kind === 'data-image'}
      <img src={node.url} alt={node.alt} class="bg-white" />
    {:else if node.kind === 'break'}
      <br />
    {:else if 'children' in node}
      <svelte:element this={node.kind}>{@render run(node.children)}</svelte:element>
    {/if}
  {/each}
{/snippet}

{#if pieces.length === 1}
  {@render run(nodes)}
{:else}
  {#each pieces as piece, index (index)}<span class="long-piece">{@render run(piece)}</span>{/each}
{/if}
