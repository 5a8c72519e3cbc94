<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { tick, untrack } from 'svelte';
  import { formatDateTime } from '$lib/ui/kit/format';
  import Menu from '$lib/ui/kit/overlays/Menu.svelte';
  import type { Message } from '../comments';
  import CommentField from './CommentField.svelte';
  import type { FileComments } from './file-comments.svelte';

  interface Props {
    comments: FileComments;
    message: Message;
    /** Deleting the first message deletes its thread. */
    isFirst: boolean;
    ondelete: () => void;
  }

  const { comments, message, isFirst, ondelete }: Props = $props();

  const { author, origin, time, edited } = $derived(message);
  const edit = untrack(() => comments.unsent(message.id));
  const isToday = $derived(new Date(time).toDateString() === new Date().toDateString());
  let element: HTMLElement;

  async function beginEdit(): Promise<void> {
    edit.text ??= message.text;
    await tick();
    element.querySelector('textarea')?.focus();
  }

  function endEdit(text?: string): void {
    if (text !== undefined) comments.stored.edit(message, text);
    edit.text = undefined;
    element.querySelector('button')?.focus();
  }
</script>

<div bind:this={element}>
  <div class="-me-1 flex h-6 items-center gap-1.5 text-xs touch:h-9">
    {#if origin}<Sparkles size={12} class="shrink-0 text-accent" />{/if}
    <bdi class={['truncate font-semibold', origin && 'text-accent']}>{author ?? 'You'}</bdi>
    <span class="shrink-0 grow text-muted" title={formatDateTime(time)}>
      {new Date(time).toLocaleString(undefined, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' })}
      {#if edited}· edited{/if}
    </span>
    <Menu
      label="Message actions"
      size="sm"
      items={[
        author === undefined && { label: 'Edit', icon: Pencil, onselect: beginEdit },
        { label: isFirst ? 'Delete thread' : 'Delete reply', icon: Trash2, onselect: ondelete },
      ]}
    />
  </div>
  {#if edit.text === undefined}
    <p dir="auto" class="wrap-anywhere whitespace-pre-wrap">{message.text}</p>
  {:else}
    <CommentField
      label="Edited comment"
      action="Save"
      unsent={edit}
      onsubmit={endEdit}
      oncancel={() => endEdit()}
      isOpen
    />
  {/if}
</div>
