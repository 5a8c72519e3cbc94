<script lang="ts">
  import type { Attachment } from '$lib/domain/events';
  import type { Workspace } from '$lib/workspace/workspace';
  import AttachmentChip from './AttachmentChip.svelte';
  import { filesView } from './files-view.svelte';

  const { workspace, attachments }: { workspace: Workspace; attachments: Attachment[] } = $props();
  const files = $derived(workspace.files);
</script>

<ul aria-label="Attached files" class="flex max-w-full flex-wrap justify-end gap-1.5">
  {#each attachments as { file, path, size, rows }, index (index)}
    {@const exists = $files.some(({ id }) => id === file)}
    <AttachmentChip {path} {size} {rows} onview={exists ? () => filesView.show(file) : undefined} />
  {/each}
</ul>
