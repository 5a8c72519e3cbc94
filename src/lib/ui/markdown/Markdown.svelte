<script lang="ts">
  import '$lib/markdown/prose.css';
  import { MarkdownStream } from '$lib/markdown/stream';
  import Blocks from './Blocks.svelte';
  import type { MarkdownHost } from './host';

  interface Props {
    text: string;
    streaming?: boolean;
    host?: MarkdownHost;
  }

  const { text, streaming = false, host = {} }: Props = $props();

  const stream = new MarkdownStream();
  const blocks = $derived(stream.update(text, streaming));
</script>

<div class="markdown"><Blocks {blocks} {host} /></div>
