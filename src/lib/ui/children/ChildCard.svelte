<!-- @component A child in its parent's transcript: a live card where it was launched, and a line where it reported. -->
<script lang="ts">
  import CornerUpLeft from '@lucide/svelte/icons/corner-up-left';
  import { CHILD_ENDS } from '$lib/domain/children';
  import type { ChildEvent } from '$lib/domain/events';
  import type { Session } from '$lib/workspace/session';
  import Line from '../chat/Line.svelte';
  import Markdown from '../markdown/Markdown.svelte';
  import LiveChild from './LiveChild.svelte';

  const { session, event }: { session: Session; event: ChildEvent } = $props();

  const { change } = $derived(event);
</script>

{#if change.action === 'launch'}
  <LiveChild parent={session} launch={change} />
{:else}
  <Line icon={CornerUpLeft} label="“{change.title}” {CHILD_ENDS[change.status]}">
    <Markdown text={change.answer || 'It gave no answer.'} />
    {#if change.files.length > 0}<p class="wrap-anywhere text-muted">
        Changed {change.files.join(', ')}
      </p>{/if}
  </Line>
{/if}
