<script lang="ts">
  import type { ReplyItem } from '$lib/domain/conversation/transcript';
  import type { Session } from '$lib/workspace/session';
  import EventCard from './EventCard.svelte';
  import ReplyActions from './ReplyActions.svelte';
  import ReplyFiles from './ReplyFiles.svelte';
  import Step from './Step.svelte';

  interface Props {
    session: Session;
    item: ReplyItem;
    isLast: boolean;
    /** The run is on this reply now. */
    active: boolean;
  }

  const { session, item, isLast, active }: Props = $props();
</script>

<article
  data-role="assistant"
  data-item={item.id}
  aria-label={item.author ? `Reply from ${item.author.name}` : 'Reply'}
  class="group flex flex-col gap-2 pt-1 pb-1"
>
  {#if item.author}<p class="-mb-1 pt-1 text-xs font-semibold text-accent">{item.author.name}</p>{/if}
  {#each item.parts as part (part.event.id)}
    {#if part.kind === 'step'}
      <Step
        {session}
        event={part.event}
        calls={part.calls}
        active={active && part === item.parts.findLast(({ kind }) => kind === 'step')}
      />
      {#if part.callAsText}
        <p class="text-xs text-warning">The model wrote this tool call as text, so nothing was run.</p>
      {/if}
    {:else}
      <EventCard {session} event={part.event} />
    {/if}
  {/each}
  {#if !active}
    <ReplyFiles {session} {item} />
    <ReplyActions {session} {item} {isLast} />
  {/if}
</article>
