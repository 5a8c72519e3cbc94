<!-- @component A child in its parent's transcript: a live card where it was launched, and a line where it reported. -->
<script lang="ts">
  import CornerUpLeft from '@lucide/svelte/icons/corner-up-left';
  import Line from '$lib/ui/conversation/Line.svelte';
  import Markdown from '$lib/ui/markdown/Markdown.svelte';
  import type { Session } from '$lib/workspace/session';
  import { CHILD_END_LABELS, type ChildEvent } from '../model';
  import LiveChild from './LiveChild.svelte';

  const { session, event }: { session: Session; event: ChildEvent } = $props();

  const { change } = $derived(event);
</script>

{#if change.action === 'launch'}
  <LiveChild parent={session} launch={change} />
{:else}
  <Line icon={CornerUpLeft} label="“{change.title}” {CHILD_END_LABELS[change.status]}">
    <Markdown text={change.answer || 'It gave no answer.'} />
    {#if change.files.length > 0}<p class="wrap-anywhere text-muted">
        Changed {change.files.join(', ')}
      </p>{/if}
  </Line>
{/if}
