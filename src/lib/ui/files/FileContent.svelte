<!-- @component One revision of a file, read-only, in the best form that there is for it. Key it by the revision. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Bytes } from '$lib/base/bytes';
  import { messageOf } from '$lib/base/errors';
  import type { FilePlace } from '$lib/domain/file-places';
  import type { WorkspaceFile } from '$lib/domain/files';
  import { readableText } from '$lib/workspace/files/readable';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import { getFeatures } from '../features.svelte';
  import Notice from '../kit/Notice.svelte';
  import { viewerOf } from '../preview/find-viewer';
  import Preview from '../preview/Preview.svelte';
  import { rethrowAsTemporary } from '../preview/retry';
  import type { SelectionSink } from '../preview/selection/sink';
  import ViewerFailure from '../preview/ViewerFailure.svelte';
  import ViewerFrame from '../preview/ViewerFrame.svelte';
  import { revisionReader } from './file-actions';
  import FileText from './FileText.svelte';

  interface Props {
    workspace: Workspace;
    /** The file, with the revision to show. */
    file: WorkspaceFile;
    place?: FilePlace;
    sink?: SelectionSink;
    /** Shows the file's text, even if it has a viewer. */
    asText?: boolean;
    onopen: (path: string, place?: FilePlace) => void;
  }

  const { workspace, file: given, place, sink, asText = false, onopen }: Props = $props();

  const features = getFeatures();
  const file = untrack(() => given);
  const { id, path, revision } = file;
  const reader = untrack(() => revisionReader(workspace, revision));
  const read = (): Promise<Bytes> => reader.read(id).catch(rethrowAsTemporary);
  const stream = (): Promise<ReadableStream<Bytes>> =>
    workspace.volume.store.blobs.stream(revision.hash).catch(rethrowAsTemporary);
  const isPresent = untrack(() => workspace.files.value).some((each) => each.revision.id === revision.id);
  const viewer = $derived(asText ? undefined : viewerOf(features.tables, file));
</script>

{#await features.load() then}
  {#if viewer?.takes === 'bytes' && revision.size > 0}
    <ViewerFrame load={viewer.load} props={{ path, workspace, file, read, stream, place }} {sink}>
      {#snippet fallback(error, retry)}
        <ViewerFailure {path} {error} {retry} />
        <FileText {reader} {file} {place} {sink} afterFailure />
      {/snippet}
    </ViewerFrame>
  {:else if viewer?.takes === 'text' && revision.size > 0}
    {#await readableText(reader, file) then text}
      {#if text === undefined}
        <FileText {reader} {file} />
      {:else}
        <Preview
          viewer={viewer.viewer}
          source={{ workspace, id, revision: isPresent ? undefined : revision.hash }}
          {path}
          {text}
          {place}
          {sink}
          {onopen}
        />
      {/if}
    {:catch error}
      <Notice kind="error" class="m-4">{messageOf(error)}</Notice>
    {/await}
  {:else}
    <FileText {reader} {file} {place} {sink} />
  {/if}
{:catch error}
  <Notice kind="error" class="m-4">{messageOf(error)}</Notice>
{/await}
