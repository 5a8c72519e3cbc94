<!-- @component Opens All changes under a reply that changed several files. -->
<script lang="ts">
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import type { SlotProps } from '$lib/ui/slots';
  import { viewOf } from '$lib/ui/state/view.svelte';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import { netChanges, replyChanges } from '../net-changes';
  import { showChanges } from './show-changes';

  const { session, item }: SlotProps['afterReplyFiles'] = $props();

  const id = $props.id();
  const view = $derived(viewOf(session));
  const kept = $derived(UnsavedChanges.of(session).kept);
  const count = $derived(netChanges(replyChanges(session.workspace, item, $kept)).length);
</script>

{#if count > 1}
  <div class="flex items-center gap-2.5">
    <Button
      size="sm"
      icon={FileDiff}
      aria-haspopup="dialog"
      aria-describedby={id}
      onclick={() => showChanges(view, item.id)}
    >
      All changes
    </Button>
    <span {id} class="text-xs text-muted">{formatCount(count, 'file')}</span>
  </div>
{/if}
