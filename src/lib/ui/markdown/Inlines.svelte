<script lang="ts">
  import type { Inline } from '$lib/markdown/nodes';
  import FileImage from './FileImage.svelte';
  import Formula from './Formula.svelte';
  import type { MarkdownHost } from './host';

  const { nodes, host }: { nodes: Inline[]; host: MarkdownHost } = $props();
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
        <button type="button" class="file-link" title={node.path} onclick={() => host.openFile?.(node.path)}>
          {@render run(node.children)}
        </button>
      {:else}
        {@render run(node.children)}
      {/if}
    {:else if node.kind === 'file-image'}
      <FileImage path={node.path} alt={node.alt} {host} />
    {:else if node.kind === 'data-image'}
      <img src={node.url} alt={node.alt} class="bg-white" />
    {:else}
      <br />
    {/if}
  {/each}
{/snippet}

{@render run(nodes)}
