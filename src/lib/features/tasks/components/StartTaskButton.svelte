<!-- @component Start a Task in the message bar, which moves under More where the bar is narrow. -->
<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Button from '$lib/ui/kit/Button.svelte';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';

  const { view }: { view: ConversationView } = $props();

  const label = 'Start a Task';
  const onselect = (): unknown => view.openPanel(() => import('./StartTaskDialog.svelte'));
</script>

<Button variant="ghost" icon={ListChecks} class="@max-lg:hidden" onclick={onselect}>{label}</Button>
<Menu
  label="More"
  side="top"
  align="start"
  class="@lg:hidden"
  items={[{ label, icon: ListChecks, onselect }]}
/>
