<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import type { AppProps } from '$lib/ui/feature';
  import { MODIFIER } from '$lib/ui/kit/keys';

  const { shell }: AppProps = $props();

  function onclick(): void {
    shell.overlay = 'palette';
  }
</script>

<button type="button" class="row" aria-keyshortcuts="Control+K Meta+K" {onclick}>
  <Search />Search
  <span aria-hidden="true" class="ms-auto text-xs text-muted touch:hidden">{MODIFIER} K</span>
</button>
