<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import type { Session } from '$lib/workspace/session';
  import IconButton from '../kit/IconButton.svelte';
  import { viewOf } from '../state/view.svelte';
  import Announcer from './Announcer.svelte';
  import ChangedFiles from './ChangedFiles.svelte';
  import EventCard from './EventCard.svelte';
  import { BottomFollower } from './follow-bottom.svelte';
  import Reply from './Reply.svelte';
  import { TranscriptState } from './transcript-state.svelte';
  import TranscriptEnd from './TranscriptEnd.svelte';
  import UserMessage from './UserMessage.svelte';

  const { session }: { session: Session } = $props();

  /** The virtual list disables pointer events while it scrolls, which restyles every message and blocks a streaming one. */
  const ITEM_PROPS = { style: { 'pointer-events': 'auto' } };

  const view = $derived(viewOf(session));
  const transcript = $derived(new TranscriptState(view));
  const inbox = $derived(session.conversation.inbox);
  const follower = new BottomFollower();
  let scroller = $state<HTMLElement>();
  let list = $state<VirtualizerHandle>();

  $effect(() => transcript.markRead());

  $effect(() => {
    if ($inbox.some(({ kind }) => kind === 'message')) follower.resume();
  });

  $effect(() => {
    const index = view.revealed ? transcript.indexOf(view.revealed) : -1;
    if (!list || index < 0) return;
    follower.following = false;
    list.scrollToIndex(index, { align: 'start' });
    view.revealed = undefined;
  });
</script>

<svelte:document onvisibilitychange={() => transcript.markRead()} />

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  bind:this={scroller}
  tabindex="0"
  class="min-h-0 grow overflow-y-auto outline-none [overflow-anchor:none]"
>
  {#if scroller}
    <div {@attach follower.attach} class="mx-auto box-content max-w-column px-7 pb-4 phone:px-4">
      <Virtualizer
        bind:this={list}
        data={transcript.items}
        getKey={(item) => item.id}
        scrollRef={scroller}
        itemSize={transcript.typicalHeight}
        bufferSize={400}
        itemProps={() => ITEM_PROPS}
      >
        {#snippet children(item, index)}
          {#if item.kind === 'user'}
            <UserMessage {session} {item} />
          {:else if item.kind === 'reply'}
            {const isLast = $derived(index === transcript.items.length - 1)}
            <Reply {session} {item} {isLast} active={isLast && transcript.isRunning} />
          {:else}
            <!-- A first row with no height would count as scrolled past, and be dropped before its card loads. -->
            <div class="min-h-px"><EventCard {session} event={item.event} versions={item.versions} /></div>
          {/if}
        {/snippet}
      </Virtualizer>
      <ChangedFiles {session} />
      <TranscriptEnd {session} />
    </div>
  {/if}
</div>

{#if !follower.following}
  <IconButton
    icon={ArrowDown}
    label="Jump to latest"
    variant="secondary"
    class="absolute bottom-2 left-1/2 -translate-x-1/2 rounded-full! shadow-soft"
    onclick={() => follower.resume()}
  />
{/if}
<Announcer running={!!view.run} text={() => transcript.lastReply} />
