<script lang="ts">
  import ChevronsLeft from '@lucide/svelte/icons/chevrons-left';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import type { ChatProps } from '$lib/ui/slots';

  const { view }: ChatProps = $props();
</script>

<IconButton
  icon={ChevronsLeft}
  label="Session history"
  class="-ms-1.5"
  onclick={() => view.openPanel(() => import('./HistoryDrawer.svelte'))}
/>
