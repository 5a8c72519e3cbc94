<script lang="ts">
  import type { ErrorEvent, FailureCause } from '$lib/domain/events';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { viewOf } from './view.svelte';

  const { session, event }: { session: Session; event: ErrorEvent } = $props();

  const PAUSES: FailureCause[] = ['steps', 'loop'];
  const CURES: Partial<Record<FailureCause, { label: string; href: string }>> = {
    'no-model': { label: 'Connect a model', href: '#/connect' },
    key: { label: 'Open Settings', href: '#/settings' },
  };

  const view = $derived(viewOf(session));
  const path = $derived(session.conversation.path);
  const unanswered = $derived(
    $path.findLast(({ kind }) => kind === 'user' || kind === 'assistant')?.kind === 'user',
  );
  const cure = $derived(view.model && event.cause === 'no-model' ? undefined : CURES[event.cause]);
</script>

{#if !view.run}
  <Notice kind={PAUSES.includes(event.cause) ? 'warning' : 'error'} class="my-2">
    {event.message}
    {#snippet actions()}
      {#if cure}<Button size="sm" href={cure.href}>{cure.label}</Button>{/if}
      <Button size="sm" onclick={() => view.request({ kind: 'resume' })}>
        {unanswered ? 'Retry' : 'Continue'}
      </Button>
      <Button size="sm" variant="ghost" onclick={() => view.request({ kind: 'dismiss', error: event.id })}>
        Dismiss
      </Button>
    {/snippet}
  </Notice>
{/if}
