<script lang="ts">
  import Scissors from '@lucide/svelte/icons/scissors';
  import type { OmissionEvent } from '$lib/domain/conversation/events';
  import { omissionsIn } from '$lib/domain/conversation/summaries';
  import type { Session } from '$lib/workspace/session';
  import Line from '../conversation/Line.svelte';
  import Button from '../kit/Button.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session, event }: { session: Session; event: OmissionEvent } = $props();

  const LABELS: Record<OmissionEvent['cause'], string> = {
    window: 'History shortened to fit the model',
    'too-long': 'Message attached as a file',
    rejected: 'Left out what the provider refused',
  };

  const view = $derived(viewOf(session));
  const { path } = $derived(session.conversation);
  const stands = $derived(omissionsIn($path).some(({ id }) => id === event.id));
</script>

<div class="relative my-1 [&>div>button]:max-w-[calc(100%-4rem)]">
  <Line icon={Scissors} label={LABELS[event.cause] + (stands ? '' : ' · undone')}>
    <p class="wrap-anywhere text-muted">{event.message}</p>
    <p class="text-xs text-muted">The transcript is whole, and other models are not affected.</p>
  </Line>
  {#if stands && event.cause === 'rejected'}
    <Button
      variant="ghost"
      size="sm"
      aria-label="Undo leaving out"
      class="absolute end-0 top-0"
      disabled={!!view.run}
      onclick={() => view.request({ kind: 'undo-summary', summary: event.id })}
    >
      Undo
    </Button>
  {/if}
</div>
