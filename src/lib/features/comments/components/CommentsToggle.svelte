<!-- @component Opens the list of a file's comments, and counts the open ones. It is in the header, or in the footer if the pane is narrow. -->
<script lang="ts">
  import MessageSquareText from '@lucide/svelte/icons/message-square-text';
  import type { CanvasProps } from '$lib/ui/canvas/slots';
  import Button from '$lib/ui/kit/Button.svelte';
  import { commentsOf } from './file-comments.svelte';

  const { open }: CanvasProps = $props();

  const comments = $derived(commentsOf(open));
  const count = $derived(comments.unresolved.length);
</script>

{#if comments.threads.length > 0 || comments.draft}
  <Button
    variant="ghost"
    icon={MessageSquareText}
    title="Comments"
    aria-label="Comments, {count} open"
    aria-expanded={comments.isListOpen}
    class="gap-1! px-2! text-xs! tabular-nums @max-md:in-[header]:hidden @md:in-[footer]:hidden"
    onclick={() => (comments.isListOpen = !comments.isListOpen)}
  >
    {#if count > 0}{count}{/if}
  </Button>
{/if}
