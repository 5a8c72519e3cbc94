<!-- @component Shows a file as what it describes. It fills its parent, and scrolls by itself. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { readerOf } from '$lib/workspace/files/lookup';
  import type { PageSource } from '$lib/workspace/preview/live-page';
  import Diagram from '../markdown/Diagram.svelte';
  import Markdown from '../markdown/Markdown.svelte';
  import { markdownHost } from './markdown-host';
  import PagePreview from './PagePreview.svelte';
  import Picture from './Picture.svelte';
  import TablePreview from './TablePreview.svelte';

  interface Props {
    path: string;
    /** The id of a language that `canPreview` accepts. */
    language: string;
    text: string;
    /** The file that the text is from, and the workspace whose other files it may use. */
    source: PageSource;
    /** Starts an HTML page's scripts. Pass it only when the user has just asked for the preview, never after a reload. */
    start?: boolean;
    /** An HTML page starts afresh, which makes its earlier errors void. */
    onrun?: () => void;
    /** Hears an HTML page's errors. */
    onerror?: (message: string) => void;
    /** The user followed a link to the workspace file with this path. */
    onopen?: (path: string) => void;
  }

  const {
    path,
    language,
    text,
    source,
    start = false,
    onrun = () => {},
    onerror = () => {},
    onopen = () => {},
  }: Props = $props();

  const TYPING_PAUSE_MS = 250;
  const host = $derived(markdownHost(path, readerOf(source.workspace), onopen));
  let settled = $state.raw(untrack(() => ({ path, text })));
  const shown = $derived(settled.path === path ? settled.text : text);

  $effect(() => {
    const latest = { path, text };
    const timer = setTimeout(() => (settled = latest), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#key `${source.id} ${path}`}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
  <section aria-label="Preview" tabindex="0" class="h-full min-h-0 grow overflow-auto -outline-offset-2">
    {#if language === 'html'}
      <PagePreview {path} html={shown} {source} {start} {onrun} {onerror} {onopen} />
    {:else if language === 'svg'}
      <Picture {path} content={shown} mediaType="image/svg+xml" />
    {:else if language === 'csv'}
      <TablePreview text={shown} />
    {:else if language === 'mermaid'}
      <div class="p-4"><Diagram source={shown} /></div>
    {:else}
      <div class="mx-auto max-w-column px-6 py-5 text-base"><Markdown text={shown} {host} /></div>
    {/if}
  </section>
{/key}
