<!-- @component A run's text and figures, with links to the lines of files that it names. -->
<script lang="ts">
  import type { Output } from '$lib/sandbox/output';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { piecesOf, type FindFile } from './pieces';

  interface Props {
    output: Output;
    conversation: ConversationView;
    findFile: FindFile;
  }

  const STYLES = {
    stdout: '',
    stderr: 'text-danger',
    input: 'font-semibold text-accent',
  };

  const { output, conversation, findFile }: Props = $props();
</script>

{#if output.truncated}<p class="text-xs text-muted">Earlier output is not shown.</p>{/if}
<pre
  dir="ltr"
  class="font-mono text-[12.5px]/5 wrap-anywhere whitespace-pre-wrap">{#each output.chunks as chunk, index (index)}{#if chunk.kind === 'figure'}<img
        src="data:image/png;base64,{chunk.png}"
        alt="Figure {chunk.path}"
        class="my-2 block max-h-96 max-w-full rounded-lg border bg-white"
      />{:else}<span class={STYLES[chunk.kind]} data-stream={chunk.kind}
        >{#each piecesOf(chunk, findFile) as { text, style, place }, piece (piece)}{#if place}<button
              type="button"
              class="text-start underline underline-offset-2 hover:no-underline"
              onclick={() => conversation.showLine(place.file, place.line)}>{text}</button
            >{:else}<span {style}>{text}</span>{/if}{/each}</span
      >{/if}{/each}</pre>
