<!-- @component An event that is neither a message nor a tool call. A kind without a card shows nothing. -->
<script lang="ts">
  import type { ConversationEvent } from '$lib/domain/conversation/events';
  import type { Versions } from '$lib/domain/conversation/transcript';
  import type { Session } from '$lib/workspace/session';
  import Lazy from '../kit/Lazy.svelte';
  import { cardOf } from './event-cards';
  import VersionSwitcher from './VersionSwitcher.svelte';

  const { session, event, versions }: { session: Session; event: ConversationEvent; versions?: Versions } =
    $props();
  const load = $derived(cardOf(event.kind));
</script>

{#if load}<Lazy {load} props={{ session, event }} quiet />{/if}
<VersionSwitcher {session} {versions} />
