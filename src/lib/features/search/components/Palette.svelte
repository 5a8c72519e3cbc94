<!-- @component The command palette. Its field is part of the first screen, so that no key typed after Ctrl+K is lost. -->
<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import X from '@lucide/svelte/icons/x';
  import { getFeatures } from '$lib/ui/features.svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import Lazy from '$lib/ui/kit/Lazy.svelte';
  import Modal from '$lib/ui/kit/overlays/Modal.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const listId = $props.id();
  const features = getFeatures();
  const load = (): Promise<typeof import('./PaletteResults.svelte')> =>
    features.with(import('./PaletteResults.svelte'));

  let query = $state('');
  let field = $state<HTMLInputElement>();
</script>

<Modal
  label="Command palette"
  {onclose}
  class="mx-auto mt-[14dvh] max-h-[min(36rem,74dvh)] w-xl max-w-[calc(100vw-1rem)] animate-appear rounded-2xl border bg-raised phone:mt-2"
>
  <div class="flex shrink-0 items-center gap-2.5 border-b ps-4 pe-2">
    <Search class="text-muted" />
    <input
      bind:this={field}
      bind:value={query}
      role="combobox"
      aria-label="Search conversations, files and commands"
      aria-expanded="true"
      aria-controls={listId}
      autocomplete="off"
      spellcheck="false"
      placeholder="Search, or type a command"
      class="h-12 min-w-0 grow text-base outline-none touch:text-[1rem]"
    />
    <IconButton icon={X} label="Close" onclick={onclose} />
  </div>
  {#if field}<Lazy {load} props={{ listId, query, field, onclose }} />{/if}
</Modal>
