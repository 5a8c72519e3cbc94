<!-- @component What follows the last event: a retry countdown, Continue, and messages that wait their turn. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { wasRequestedOn } from '$lib/domain/conversation/transcript';
  import { isUnfinished } from '$lib/domain/conversation/unfinished';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import Bubble from './Bubble.svelte';
  import { withdraw } from './remove-message';
  import RetryCountdown from './RetryCountdown.svelte';
  import SentAttachments from './SentAttachments.svelte';

  const { session }: { session: Session } = $props();

  const REASONS = {
    length: 'The reply reached the model’s output limit.',
    stopped: 'You stopped this reply.',
  };

  const view = $derived(viewOf(session));
  const { path, inbox, streams, tree } = $derived(session.conversation);
  const last = $derived($path.at(-1));
  const unfinished = $derived(isUnfinished($path));
  // Requests and partial replies from another device are ignored here, since that device will pick them up.
  const resting = $derived(
    !view.run && ![...$inbox, ...$streams].some(({ device }) => device === view.app.store.deviceId),
  );
  // A run shows Thinking while it takes in a message. That message must not be labelled Queued.
  const busy = $derived(unfinished || $streams.length > 0 || view.run?.activity !== 'Thinking');
  const end = $derived(last?.kind === 'assistant' ? last.end : undefined);
</script>

{#if view.run?.approval}
  <Lazy
    load={() => import('../conversation/ApprovalCard.svelte')}
    props={{ session, approval: view.run.approval }}
  />
{/if}

<Slot name="transcriptEnd" props={{ view, session }} />

{#if view.run?.retry}<RetryCountdown {...view.run.retry} />{/if}

{#if resting && unfinished && last?.kind !== 'error'}
  <div class="flex flex-wrap items-center gap-3 py-2 text-muted">
    <Button size="sm" icon={Play} onclick={() => view.request({ kind: 'resume' })}>Continue</Button>
    {end === 'length' || end === 'stopped' ? REASONS[end] : 'The agent did not finish.'}
  </div>
{/if}

{#each $inbox as entry (entry.id)}
  {#if entry.kind === 'message' && (entry.after !== undefined || wasRequestedOn($path, entry, tree))}
    {const queued = $derived(!!view.run && busy)}
    <article data-role="user" aria-label="Your message" class="flex flex-col items-end gap-1 pt-3">
      <SentAttachments {view} attachments={entry.message.attachments} />
      <Bubble message={entry.message} {queued} />
      {#if queued}
        <div class="flex items-center gap-1 text-xs text-muted">
          Queued
          <Button size="sm" variant="ghost" onclick={() => withdraw(view, entry)}>Withdraw</Button>
        </div>
      {/if}
    </article>
  {/if}
{/each}
