<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { MODIFIER } from '$lib/ui/kit/keys';
  import type { AppProps } from '$lib/ui/slots';

  const { shell }: AppProps = $props();

  function onclick(): void {
    shell.overlay = 'palette';
  }
</script>

<button type="button" class="row" aria-keyshortcuts="Control+K Meta+K" {onclick}>
  <Search />Search
  <span aria-hidden="true" class="ms-auto text-xs text-muted touch:hidden">{MODIFIER} K</span>
</button>
