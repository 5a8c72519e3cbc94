<!-- @component A cell's text, with the parts that are raised, lowered or struck out. -->
<script lang="ts">
  import type { TextRun } from '$lib/workspace/formats/xlsx/sheet-types';

  const { text, runs }: { text?: string; runs?: TextRun[] } = $props();
</script>

{#if runs}
  {#each runs as run, index (index)}
    <svelte:element this={run.struck ? 's' : 'span'} class={run.position}>{run.text}</svelte:element>
  {/each}
{:else}
  {text}
{/if}
