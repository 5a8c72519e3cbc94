<script lang="ts">
  import Files from '@lucide/svelte/icons/files';
  import { linkedMirror } from '$lib/workspace/folder/mirrors';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import type { ConversationView } from '../state/view.svelte';

  const { view }: { view: ConversationView } = $props();
</script>

<Button
  variant="ghost"
  icon={Files}
  aria-haspopup="dialog"
  aria-expanded={view.filesOpen}
  onclick={() => (view.filesOpen = !view.filesOpen)}
>
  <span class="phone:sr-only">Files</span>
</Button>

{#if !view.filesOpen}
  {#await linkedMirror(view.session.workspace.volume) then mirror}
    {#if mirror}<Lazy load={() => import('./FolderAlert.svelte')} props={{ view, mirror }} quiet />{/if}
  {/await}
{/if}
