<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import { linkedMirror } from '$lib/workspace/folder/mirrors';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { filesView } from './files-view.svelte';

  const { session }: { session: Session } = $props();

  $effect(() => () => (filesView.open = false));
</script>

<Button variant="ghost" icon={Files} aria-haspopup="dialog" onclick={() => filesView.show()}>
  <span class="phone:sr-only">Files</span>
</Button>

{#if filesView.open}
  <Lazy load={() => import('./FilesDrawer.svelte')} props={{ session }} quiet />
{:else}
  {#await linkedMirror(session.workspace.volume) then mirror}
    {#if mirror}<Lazy load={() => import('./FolderAlert.svelte')} props={{ mirror }} quiet />{/if}
  {/await}
{/if}
