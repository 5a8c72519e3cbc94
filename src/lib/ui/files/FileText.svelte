<!-- @component A file's text, or the text extracted from it. If it has none, this says what the file is. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { fileKindOf, languageOf } from '$lib/domain/file-kinds';
  import type { FilePlace } from '$lib/domain/file-places';
  import type { WorkspaceFile } from '$lib/domain/files';
  import { readableText, type FileReader } from '$lib/workspace/files/readable';
  import Button from '../kit/Button.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import { formatBytes } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import { attempt } from '../kit/toast';
  import Markdown from '../markdown/Markdown.svelte';
  import PlainText from '../preview/PlainText.svelte';
  import type { SelectionSink } from '../preview/selection/sink';
  import { downloadFile } from './file-actions';
  import { fileIcon } from './file-icon';

  interface Props {
    reader: FileReader;
    file: WorkspaceFile;
    place?: FilePlace;
    sink?: SelectionSink;
    /** The file's viewer has failed, and its reason is on screen already. */
    afterFailure?: boolean;
  }

  const { reader, file, place, sink, afterFailure = false }: Props = $props();

  const kind = $derived(fileKindOf(file));
  const { size, binary } = $derived(file.revision);
  const reading = untrack(() =>
    size === 0 || (binary && kind?.binary && !kind.extracted) ? undefined : readableText(reader, file),
  );
</script>

{#snippet summary()}
  <EmptyState icon={fileIcon(file)} title="{kind?.name ?? 'Binary'} file, {formatBytes(size)}">
    {#if size === 0}
      This file is empty.
    {:else}
      {afterFailure || kind?.extracted ? '' : 'Easel cannot show this kind of file.'}
      Download it to open it in another program.
    {/if}
    {#snippet actions()}
      <Button icon={Download} onclick={() => attempt(() => downloadFile(reader, file))}>Download</Button>
    {/snippet}
  </EmptyState>
{/snippet}

{#snippet formatted(text: string)}
  <div class="mx-auto max-w-column"><Markdown {text} extracted /></div>
{/snippet}

{#await reading}
  <div class="grid grow place-items-center"><Spinner label="Reading {file.path}" /></div>
{:then text}
  {#if text}
    <PlainText
      {text}
      {place}
      {sink}
      prose={languageOf(file).category === 'prose'}
      format={kind?.extracted && formatted}
    />
    <!-- Without a known extension, only reading the file shows that it is text. -->
    {#if binary && !kind}
      <p class="border-t px-4 py-2.5 text-xs text-muted">Read-only. Only UTF-8 text can be edited.</p>
    {/if}
  {:else}
    {@render summary()}
  {/if}
{:catch error}
  {#if !afterFailure}<Notice kind="error" class="m-4">{messageOf(error)}</Notice>{/if}
  {@render summary()}
{/await}
