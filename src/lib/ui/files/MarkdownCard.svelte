<!-- @component A Markdown file, shown in the chat at a limited height. -->
<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import { messageOf } from '$lib/base/errors';
  import type { Workspace } from '$lib/workspace/files/workspace';
  import Button from '../kit/Button.svelte';
  import Markdown from '../markdown/Markdown.svelte';
  import { fileLinks } from './file-links';
  import { filesView } from './files-view.svelte';

  const { workspace, fileId }: { workspace: Workspace; fileId: string } = $props();

  const MAX_LENGTH = 20_000;
  const files = $derived(workspace.files);
  const file = $derived($files.find(({ id }) => id === fileId));
  const path = $derived(file?.path);
  const hash = $derived(file?.revision.hash);
  let text = $state('');
  let failure = $state('');

  $effect(() => {
    const wanted = hash;
    if (!wanted) return;
    workspace.volume.store.blobs.text(wanted).then(
      (content) => wanted === hash && ([text, failure] = [content, '']),
      (error: unknown) => (failure = messageOf(error)),
    );
  });
</script>

{#if path}
  <div class="overflow-hidden rounded-xl border">
    <div class="flex items-center gap-2 border-b bg-bubble py-1.5 ps-3 pe-1.5 text-sm">
      <FileText class="text-accent" />
      <span class="grow truncate font-medium">{path}</span>
      <Button size="sm" onclick={() => filesView.show(fileId)}>View</Button>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
    <section
      aria-label="Preview of {path}"
      tabindex="0"
      class="max-h-72 overflow-y-auto px-4 py-3 -outline-offset-2"
    >
      <Markdown text={text.slice(0, MAX_LENGTH)} host={fileLinks(workspace, path)} />
      {#if failure || text.length > MAX_LENGTH}
        <p class="mt-3 text-sm text-muted">{failure || 'The file goes on. View shows all of it.'}</p>
      {/if}
    </section>
  </div>
{/if}
