<script lang="ts">
  import { untrack } from 'svelte';
  import { splitFrontMatter } from '$lib/markdown/front-matter';
  import { readerOf } from '$lib/workspace/checkout/download/lookup';
  import Markdown from '../markdown/Markdown.svelte';
  import { markdownHost } from './markdown-host';
  import type { TextViewerProps } from './viewer-types';

  const { path, text, source, onopen }: TextViewerProps = $props();

  // It is made once, because a new host would load every image again.
  const host = untrack(() => markdownHost(path, readerOf(source.workspace), onopen));

  // Front matter is shown as the code that it is. As Markdown it would be a rule and a heading.
  const shown = $derived.by(() => {
    const { body } = splitFrontMatter(text);
    const fields = text
      .slice(0, text.length - body.length)
      .trimEnd()
      .split('\n')
      .slice(1, -1);
    return fields.length > 0 ? ['~~~~~~yaml', ...fields, '~~~~~~', body].join('\n') : text;
  });
</script>

<div class="mx-auto max-w-column px-6 py-5 text-base"><Markdown text={shown} {host} /></div>
