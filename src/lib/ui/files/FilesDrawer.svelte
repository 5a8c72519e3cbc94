<script lang="ts">
  import type { Session } from '$lib/workspace/session';
  import Drawer from '../kit/overlays/Drawer.svelte';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import FileBrowser from './FileBrowser.svelte';
  import { filesView } from './files-view.svelte';

  const { session }: { session: Session } = $props();
  const view = $derived(viewOf(session));

  function edit(fileId: string): void {
    view.showFile(fileId);
    filesView.open = false;
  }
</script>

<Drawer title="Files" wide={filesView.fileId !== undefined} bind:open={filesView.open}>
  <FileBrowser
    workspace={session.workspace}
    bind:fileId={filesView.fileId}
    onedit={edit}
    onadd={() => session.conversation.begin()}
  >
    <Slot name="files" props={{ view, session }} />
  </FileBrowser>
</Drawer>
