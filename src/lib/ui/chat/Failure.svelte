<script lang="ts">
  import type { InboxRequest } from '$lib/domain/conversation';
  import type { ErrorEvent, FailureCause } from '$lib/domain/events';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { attempt } from '../kit/toast';
  import { dismiss } from './take-back';
  import { viewOf } from './view.svelte';

  const { session, event }: { session: Session; event: ErrorEvent } = $props();

  const PAUSES: FailureCause[] = ['steps', 'loop', 'limit', 'consent'];
  /** Causes for which going on takes more than asking the model again. */
  const WAYS_ON: Partial<Record<FailureCause, { label: string; request: InboxRequest }>> = {
    limit: { label: 'Continue', request: { kind: 'resume', pastLimit: true } },
    summary: { label: 'Retry', request: { kind: 'compact' } },
  };
  const CURES: Partial<Record<FailureCause, { label: string; href: string }>> = {
    limit: { label: 'Change limits', href: '#/settings/usage' },
    'no-model': { label: 'Connect a model', href: '#/connect' },
    key: { label: 'Open Settings', href: '#/settings/models' },
  };

  const view = $derived(viewOf(session));
  const path = $derived(session.conversation.path);
  const unanswered = $derived(
    $path.findLast(({ kind }) => kind === 'user' || kind === 'assistant')?.kind === 'user',
  );
  let dismissing = $state(false);
  const cure = $derived(view.model && event.cause === 'no-model' ? undefined : CURES[event.cause]);

  async function remove(): Promise<void> {
    dismissing = true;
    await attempt(() => dismiss(view, event.id));
    dismissing = false;
  }
</script>

{#if !view.run}
  <Notice kind={PAUSES.includes(event.cause) ? 'warning' : 'error'} class="my-2">
    {event.message}
    {#snippet actions()}
      {#if cure}<Button size="sm" href={cure.href}>{cure.label}</Button>{/if}
      <Button size="sm" onclick={() => view.request(WAYS_ON[event.cause]?.request ?? { kind: 'resume' })}>
        {WAYS_ON[event.cause]?.label ?? (unanswered ? 'Retry' : 'Continue')}
      </Button>
      <Button size="sm" variant="ghost" disabled={dismissing} onclick={remove}>Dismiss</Button>
    {/snippet}
  </Notice>
{/if}
