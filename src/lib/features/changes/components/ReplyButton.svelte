<!-- @component Opens All changes under a reply that changed several files. -->
<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Button from '$lib/ui/kit/Button.svelte';
  import type { SlotProps } from '$lib/ui/slots';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import { netChanges, replyChanges } from '../net-changes';
  import { showChanges } from './show-changes';

  const { session, item }: SlotProps['afterReplyFiles'] = $props();

  const view = $derived(viewOf(session));
  const kept = $derived(UnsavedChanges.of(session).kept);
  const count = $derived(netChanges(replyChanges(session.workspace, item, $kept)).length);
</script>

{#if count > 1}
  <Button
    size="sm"
    icon={FileDiff}
    aria-haspopup="dialog"
    class="self-start"
    onclick={() => showChanges(view, item.id)}
  >
    All changes
  </Button>
{/if}
