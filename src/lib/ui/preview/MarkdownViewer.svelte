<script lang="ts">
  import { untrack } from 'svelte';
  import { readerOf } from '$lib/workspace/files/lookup';
  import Markdown from '../markdown/Markdown.svelte';
  import { markdownHost } from './markdown-host';
  import type { TextViewerProps } from './viewer-types';

  const { path, text, source, onopen }: TextViewerProps = $props();

  // It is made once, because a new host would load every image again.
  const host = untrack(() => markdownHost(path, readerOf(source.workspace), onopen));
</script>

<div class="mx-auto max-w-column px-6 py-5 text-base"><Markdown {text} {host} /></div>
