<!-- @component Opens a file by name. Its field loads before its results, so that no key typed after the shortcut is lost. -->
<script lang="ts">
  import FileSearch from '@lucide/svelte/icons/file-search';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { isSubmitEnter } from '$lib/ui/kit/keys';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import Modal from '$lib/ui/kit/overlays/Modal.svelte';
  import type { Shell } from '$lib/ui/state/shell.svelte';

  const { shell, onclose }: { shell: Shell; onclose: () => void } = $props();
  const listId = $props.id();
  const load = (): Promise<typeof import('./FileResults.svelte')> => import('./FileResults.svelte');

  let query = $state('');
  let field = $state<HTMLInputElement>();
  /** The last key was Enter. The results obey it if they load later. */
  let entered = $state(false);
</script>

<Modal
  label="Go to file"
  {onclose}
  class="mx-auto mt-[14dvh] max-h-[min(36rem,74dvh)] w-xl max-w-[calc(100vw-1rem)] animate-appear rounded-2xl border bg-raised phone:mt-2"
>
  <div class="flex shrink-0 items-center gap-2.5 border-b ps-4 pe-2">
    <FileSearch class="text-muted" />
    <input
      bind:this={field}
      bind:value={query}
      role="combobox"
      aria-label="File name"
      aria-expanded="true"
      aria-controls={listId}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      placeholder="Type a file’s name, or name:line"
      class="h-12 min-w-0 grow text-base outline-none touch:text-[1rem]"
      onkeydown={(event) => (entered = isSubmitEnter(event))}
    />
    <IconButton icon={X} label="Close" onclick={onclose} />
  </div>
  {#if field && shell.view}<Lazy
      {load}
      props={{ view: shell.view, listId, query, field, entered, onclose }}
    />{/if}
</Modal>
