<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { untrack } from 'svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { toast } from '$lib/ui/kit/toast';
  import type { Message } from '../comments';
  import type { LocatedThread } from '../threads';
  import Card from './Card.svelte';
  import CommentField from './CommentField.svelte';
  import CommentMessage from './CommentMessage.svelte';
  import type { FileComments } from './file-comments.svelte';

  const { comments, thread }: { comments: FileComments; thread: LocatedThread } = $props();

  const { id, quote, resolved, messages } = $derived(thread);
  const reply = untrack(() => comments.unsent(id));

  /** The control that was pressed is about to go, and the focus must not go with it. */
  function keepFocusInList(): void {
    const others = comments.unresolved.filter((other) => other.id !== id);
    const next = others[Math.min(comments.unresolved.indexOf(thread), others.length - 1)];
    if (next) comments.focused = next.id;
    else document.querySelector<HTMLElement>('[data-comments]')?.focus();
  }

  function toggleResolved(): void {
    if (resolved) comments.focused = id;
    else keepFocusInList();
    comments.stored.setResolved(thread, !resolved);
  }

  function remove(message?: Message): void {
    if (message) comments.focused = id;
    else keepFocusInList();
    const undo = comments.stored.delete(thread, message && [message]);
    toast(`Deleted the ${message ? 'reply' : 'thread'}.`, { action: { label: 'Undo', onselect: undo } });
  }

  function send(text: string): void {
    comments.stored.reply(thread, { text });
    reply.text = undefined;
    comments.active = id;
  }
</script>

<Card {comments} {id} label="Thread" {quote} isGone={thread.from === undefined}>
  {#snippet actions()}
    <IconButton
      icon={resolved ? RotateCcw : Check}
      label={resolved ? 'Reopen' : 'Resolve'}
      size="sm"
      onclick={toggleResolved}
    />
  {/snippet}
  {#each messages as message, at (message.id)}
    <CommentMessage
      {comments}
      {message}
      isFirst={at === 0}
      ondelete={() => remove(at > 0 ? message : undefined)}
    />
  {/each}
  {#if !resolved || reply.text}
    <CommentField
      label="Reply"
      action="Reply"
      unsent={reply}
      onsubmit={send}
      oncancel={() => (reply.text = undefined)}
    />
  {/if}
</Card>
