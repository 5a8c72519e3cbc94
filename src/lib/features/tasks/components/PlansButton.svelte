<!-- @component Plans in the chat header, once the conversation has had a task. -->
<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Button from '$lib/ui/kit/Button.svelte';
  import type { ConversationView } from '$lib/ui/state/view.svelte';

  const { view }: { view: ConversationView } = $props();

  const { path } = $derived(view.session.conversation);
</script>

{#if $path.some((event) => event.kind === 'task' || 'task' in event)}
  <Button variant="ghost" icon={ListChecks} aria-haspopup="dialog" onclick={() => (view.panel = 'plans')}>
    <span class="phone:sr-only">Plans</span>
  </Button>
{/if}
