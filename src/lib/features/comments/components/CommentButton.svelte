<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import type { CanvasProps } from '$lib/ui/canvas/slots';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { commentsOf } from './file-comments.svelte';

  const { open }: CanvasProps = $props();
</script>

<IconButton
  icon={MessageSquarePlus}
  label="Comment"
  size="sm"
  class="text-ink!"
  aria-keyshortcuts="Control+Alt+M Meta+Alt+M"
  onclick={() => attempt(() => open.selection && commentsOf(open).begin(open.selection))}
/>
