<script lang="ts">
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import type { SummaryEvent } from '$lib/domain/conversation/events';
  import { summariesIn } from '$lib/domain/conversation/summaries';
  import type { Session } from '$lib/workspace/session';
  import Line from '../conversation/Line.svelte';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Markdown from '../markdown/Markdown.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session, event }: { session: Session; event: SummaryEvent } = $props();

  const view = $derived(viewOf(session));
  const { path } = $derived(session.conversation);
  const standing = $derived(summariesIn($path).map(({ id }) => id));
  const label = $derived(
    `Context compacted${event.automatic ? ' automatically' : ''}${standing.includes(event.id) ? '' : ' · undone'}`,
  );
</script>

<div class="relative my-1 [&>div>button]:max-w-[calc(100%-4rem)]">
  <Line icon={FoldVertical} {label}>
    <p class="text-xs text-muted">
      This summary by {event.model.model} stands for about {formatCount(event.replaced, 'token')} of earlier turns.
      The transcript is whole, and the agent can search it.
    </p>
    <Markdown text={event.text} />
  </Line>
  {#if standing.at(-1) === event.id}
    <Button
      variant="ghost"
      size="sm"
      aria-label="Undo compaction"
      class="absolute end-0 top-0"
      disabled={!!view.run}
      onclick={() => view.request({ kind: 'undo-summary', summary: event.id })}
    >
      Undo
    </Button>
  {/if}
</div>
