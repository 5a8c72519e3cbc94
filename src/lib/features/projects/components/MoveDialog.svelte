<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import FolderMinus from '@lucide/svelte/icons/folder-minus';
  import Plus from '@lucide/svelte/icons/plus';
  import type { ConversationRow } from '$lib/domain/conversation/conversation';
  import type { Project } from '$lib/domain/projects';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';

  interface Props {
    projects: Project[];
    rows: readonly ConversationRow[];
    onanswer: (choice?: 'new' | { project: string | undefined }) => void;
  }

  const { projects, rows, onanswer }: Props = $props();
</script>

<Dialog title="Move to project" size="sm" onclose={() => onanswer()}>
  <div class="-mx-2">
    {#each projects as { id, name } (id)}
      <button
        class="row"
        aria-current={rows.every(({ project }) => project === id)}
        onclick={() => onanswer({ project: id })}
      >
        <Folder /><span class="truncate">{name}</span>
      </button>
    {/each}
    {#if rows.some(({ project }) => project)}
      <button class="row" onclick={() => onanswer({ project: undefined })}><FolderMinus />No project</button>
    {/if}
    <button class="row" onclick={() => onanswer('new')}><Plus />New project</button>
  </div>
</Dialog>
