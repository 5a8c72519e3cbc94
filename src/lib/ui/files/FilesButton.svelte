<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import Button from '$lib/ui/kit/Button.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import { linkedMirror } from '$lib/workspace/folder/mirrors';
  import type { Session } from '$lib/workspace/session';
  import { filesView } from './files-view.svelte';

  const { session }: { session: Session } = $props();

  const drawer = () => import('./FilesDrawer.svelte');
  const alert = () => import('./FolderAlert.svelte');

  $effect(() => () => (filesView.open = false));
</script>

<Button variant="ghost" icon={Files} aria-haspopup="dialog" onclick={() => filesView.show()}>
  <span class="phone:sr-only">Files</span>
</Button>

{#if filesView.open}
  <Lazy load={drawer} props={{ session }} quiet />
{:else}
  {#await linkedMirror(session.workspace.volume) then mirror}
    {#if mirror}<Lazy load={alert} props={{ mirror }} quiet />{/if}
  {/await}
{/if}
