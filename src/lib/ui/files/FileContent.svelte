<!-- @component One revision of a file, read-only, in the best form that there is for it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '$lib/base/errors';
  import { languageOf } from '$lib/domain/file-kinds';
  import type { FilePlace } from '$lib/domain/file-places';
  import { isEditable, MAX_EDITABLE_BYTES, type WorkspaceFile } from '$lib/domain/files';
  import { readableText, type FileReader } from '$lib/workspace/files/readable';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import { getFeatures } from '../features.svelte';
  import Button from '../kit/Button.svelte';
  import EmptyState from '../kit/EmptyState.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import Spinner from '../kit/Spinner.svelte';
  import { attempt } from '../kit/toast';
  import { bytesViewerOf, textViewerOf } from '../preview/find-viewer';
  import Preview from '../preview/Preview.svelte';
  import { downloadFile } from './file-actions';

  interface Props {
    workspace: Workspace;
    file: WorkspaceFile;
    /** Gives the content, when that is not the file's present one. */
    source?: FileReader;
    place?: FilePlace;
    onopen: (path: string) => void;
  }

  const props: Props = $props();

  const PAGE_LENGTH = 50_000;
  const { workspace, file, source = workspace } = untrack(() => ({ ...props }));
  const language = languageOf(file);
  const features = getFeatures();
  const bytesViewer = $derived(
    isEditable(file.revision) && textViewerOf(features.tables, file)
      ? undefined
      : bytesViewerOf(features.tables, file.path),
  );
  const textViewer = $derived(textViewerOf(features.tables, file));
  const content = features.load().then(() => (bytesViewer ? undefined : readableText(source, file)));
  let shown = $state(PAGE_LENGTH);
  let pageError = $state('');
  const read = (): ReturnType<FileReader['read']> => source.read(file.id);
  const onselect = (): void => undefined;
  const onfail = (error: unknown): void => void (pageError = messageOf(error));
</script>

{#await content}
  <div class="grid grow place-items-center"><Spinner label="Reading {file.path}" /></div>
{:then text}
  {#if bytesViewer}
    <div class="min-h-0 grow basis-0 overflow-auto" data-viewer>
      <Lazy
        load={bytesViewer}
        props={{ path: file.path, workspace, file, read, place: props.place, onselect, onfail }}
        quiet
      />
    </div>
    {#if pageError}<Notice kind="error" class="m-2">{pageError}</Notice>{/if}
  {:else if !text}
    <EmptyState title={file.revision.size === 0 ? 'This file is empty' : 'This file has no text to show'}>
      {#snippet actions()}<Button onclick={() => attempt(() => downloadFile(source, file))}>
          Download
        </Button>{/snippet}
    </EmptyState>
  {:else if textViewer && text.length <= MAX_EDITABLE_BYTES}
    <Preview
      path={file.path}
      viewer={textViewer}
      start={false}
      {onselect}
      {onfail}
      {text}
      source={{ workspace, id: file.id, revision: source === workspace ? undefined : file.revision.hash }}
      onrun={() => (pageError = '')}
      onopen={props.onopen}
      onerror={(error) => (pageError = error)}
    />
    {#if pageError}<Notice kind="error" class="m-2">{pageError}</Notice>{/if}
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
    <section aria-label="Content" tabindex="0" class="min-h-0 grow overflow-auto p-4 -outline-offset-2">
      <div
        class={[
          'wrap-anywhere whitespace-pre-wrap',
          language.category === 'prose' ? 'text-base' : 'font-mono',
        ]}
      >
        {text.slice(0, shown)}
      </div>
      {#if shown < text.length}<Button class="mt-3" onclick={() => (shown += PAGE_LENGTH)}>
          Show more
        </Button>{/if}
    </section>
  {/if}
{:catch error}
  <Notice kind="error" class="m-4">{messageOf(error)}</Notice>
{/await}
