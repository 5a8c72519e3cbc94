<!-- @component Makes a Markdown canvas of the open Word document. It does not need the viewer, which may have failed. -->
<script lang="ts">
  import FilePen from '@lucide/svelte/icons/file-pen';
  import { onDestroy } from 'svelte';
  import { baseName } from '$lib/domain/paths';
  import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
  import { asAction } from '$lib/ui/kit/actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import { conversions } from './conversions';

  const { open }: { open: OpenFile } = $props();

  const job = new Job();

  async function convert(signal: AbortSignal): Promise<void> {
    const { workspace, view, file: docx } = open;
    const { editAsDocument } = await import('../editable/edit-as-document');
    const { file, losses } = await editAsDocument(workspace, docx, signal);
    conversions.set(file.id, { source: baseName(docx.path), losses });
    if (!signal.aborted) view.openInCanvas(file.id);
  }

  onDestroy(() => job.cancel());
</script>

<Button
  variant="ghost"
  icon={FilePen}
  class="text-ink!"
  busy={job.busy}
  onclick={() => asAction(() => job.run(convert))}
>
  Edit as document
</Button>
{#if job.busy}
  <Button variant="ghost" onclick={() => job.cancel()}>Cancel</Button>
{:else if job.error}
  <p role="alert" class="grow basis-48 px-2 py-1.5 text-xs wrap-anywhere text-danger">
    It cannot be made a document. {job.error}
  </p>
{/if}
