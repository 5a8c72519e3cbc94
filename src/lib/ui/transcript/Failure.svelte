<script lang="ts">
  import { activeConfig } from '$lib/agent/members';
  import { profileWithMissingModel } from '$lib/agent/missing-model';
  import type { InboxRequest } from '$lib/domain/conversation/conversation';
  import type { ErrorEvent, FailureCause } from '$lib/domain/conversation/events';
  import { configAt } from '$lib/domain/conversation/folds';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import { attempt } from '../kit/toast';
  import RepairProfile from '../profiles/RepairProfile.svelte';
  import { viewOf } from '../state/view.svelte';
  import { dismiss } from './remove-message';

  const { session, event }: { session: Session; event: ErrorEvent } = $props();

  const PAUSES: FailureCause[] = ['steps', 'loop', 'limit', 'consent'];
  /** The request that continues after each of these failures. After any other, the model is simply asked again. */
  const CONTINUATIONS: Partial<Record<FailureCause, { label: string; request: InboxRequest }>> = {
    limit: { label: 'Continue', request: { kind: 'resume', pastLimit: true } },
    summary: { label: 'Retry', request: { kind: 'compact' } },
  };
  const FIX_LINKS: Partial<Record<FailureCause, { label: string; href: string }>> = {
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
  const brokenProfile = $derived(
    event.cause === 'no-model' &&
      profileWithMissingModel(activeConfig(view.meta, $path, view.settings), view.settings),
  );
  const fixLink = $derived(view.model && event.cause === 'no-model' ? undefined : FIX_LINKS[event.cause]);
  // A message that was too long is attached as a file, unless the user has changed to another model since.
  const attaches = $derived(
    event.cause === 'too-long' && view.model?.model === configAt($path)?.model?.model,
  );
  const label = $derived(attaches ? 'Attach as a file' : unanswered ? 'Retry' : 'Continue');

  function proceed(): void {
    view.request(CONTINUATIONS[event.cause]?.request ?? { kind: 'resume' });
  }

  async function remove(): Promise<void> {
    dismissing = true;
    await attempt(() => dismiss(view, event.id));
    dismissing = false;
  }
</script>

{#if !view.run}
  <Notice kind={PAUSES.includes(event.cause) ? 'warning' : 'error'} class="my-2">
    {event.message}
    {#if event.cause === 'rejected'}
      <p class="mt-1">
        If the cause is something earlier in the conversation, {label} looks for it and goes on without it. The
        transcript stays whole.
      </p>
    {/if}
    {#snippet actions()}
      {#if brokenProfile}<RepairProfile profile={brokenProfile} onrepaired={proceed} />{/if}
      {#if fixLink}<Button size="sm" href={fixLink.href}>{fixLink.label}</Button>{/if}
      <Button size="sm" onclick={proceed}>
        {CONTINUATIONS[event.cause]?.label ?? label}
      </Button>
      <Button size="sm" variant="ghost" disabled={dismissing} onclick={remove}>Dismiss</Button>
    {/snippet}
  </Notice>
{/if}
