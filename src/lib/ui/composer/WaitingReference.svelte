<script lang="ts">
  import ReferenceChip from '../files/ReferenceChip.svelte';
  import type { ConversationView } from '../state/view.svelte';

  const { view }: { view: ConversationView } = $props();
</script>

{#if view.reference}
  <div class="px-2 pt-2">
    <ReferenceChip {view} reference={view.reference} onremove={() => (view.reference = undefined)} />
  </div>
{/if}
