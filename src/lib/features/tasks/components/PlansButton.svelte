<!-- @component Plans in the chat header. -->
<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Button from '$lib/ui/kit/Button.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';

  const { view }: { view: ConversationView } = $props();
</script>

<Button
  variant="ghost"
  icon={ListChecks}
  aria-haspopup="dialog"
  onclick={() => view.openPanel(() => import('./PlansPanel.svelte'))}
>
  <span class="phone:sr-only">Plans</span>
</Button>
