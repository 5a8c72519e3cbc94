<!-- @component Shows the dialog that opens a repository, on request or when a folder is dropped on the page. -->
<script lang="ts">
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import type { AppProps } from '$lib/ui/slots';

  const { shell, onclose }: AppProps & { onclose: () => void } = $props();
  let dropped = $state.raw<FileSystemEntry[]>();

  function ondropcapture(event: DragEvent): void {
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some(({ isDirectory }) => isDirectory) || document.querySelector(':modal')) return;
    // Other targets leave a drop alone once it has been handled.
    event.preventDefault();
    [dropped, shell.overlay] = [entries, 'repository'];
  }

  $effect(() => {
    if (shell.overlay !== 'repository') dropped = undefined;
  });
</script>

<svelte:window {ondropcapture} />

{#if shell.overlay === 'repository'}
  <Lazy load={() => import('./open/OpenDialog.svelte')} props={{ dropped, onclose }} quiet />
{/if}
