<!-- @component A run's output. It follows the end unless the user has scrolled up. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Output } from '$lib/sandbox/output';
  import { followEnd } from '$lib/ui/kit/follow-end';
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import { piecesOf } from './pieces';

  interface Props {
    label: string;
    output: Output;
    conversation: ConversationView;
    class: string;
    children?: Snippet;
  }

  const STYLES = {
    stdout: '',
    stderr: 'text-danger',
    input: 'font-semibold text-accent',
  };

  const { label, output, conversation, class: extra, children }: Props = $props();
  const paths = $derived(new Map(conversation.files.map(({ path, id }) => [path, id])));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls by keyboard) -->
<div
  role="log"
  aria-label={label}
  tabindex="0"
  class={['overflow-y-auto px-4 -outline-offset-2 [overflow-anchor:none]', extra]}
  {@attach followEnd}
>
  <div class="pb-2">
    {#if output.truncated}<p class="text-xs text-muted">Earlier output is not shown.</p>{/if}
    <pre
      dir="ltr"
      class="font-mono text-[12.5px]/5 wrap-anywhere whitespace-pre-wrap">{#each output.chunks as chunk, index (index)}{#if chunk.kind === 'figure'}<img
            src="data:image/png;base64,{chunk.png}"
            alt="Figure {chunk.path}"
            class="my-2 block max-h-96 max-w-full rounded-lg border bg-white"
          />{:else}<span class={STYLES[chunk.kind]} data-stream={chunk.kind}
            >{#each piecesOf(chunk, paths) as { text, style, place }, piece (piece)}{#if place}<button
                  type="button"
                  class="text-start underline underline-offset-2 hover:no-underline"
                  onclick={() => conversation.showLine(place.file, place.line)}>{text}</button
                >{:else}<span {style}>{text}</span>{/if}{/each}</span
          >{/if}{/each}</pre>
    {@render children?.()}
  </div>
</div>
