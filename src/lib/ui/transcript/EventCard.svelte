<!-- @component An event that is neither a message nor a tool call. A kind without a card shows nothing. -->
<script lang="ts">
  import type { ConversationEvent } from '$lib/domain/conversation/events';
  import type { Versions } from '$lib/domain/conversation/transcript';
  import type { Session } from '$lib/workspace/session';
  import { getFeatures } from '../features.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import type { Loader } from '../kit/types';
  import VersionSwitcher from './VersionSwitcher.svelte';

  const { session, event, versions }: { session: Session; event: ConversationEvent; versions?: Versions } =
    $props();
  const features = getFeatures();
  const cards = $derived(features.tables.find(({ cards = {} }) => Object.hasOwn(cards, event.kind))?.cards);
  const load = $derived(
    cards?.[event.kind] as Loader<{ session: Session; event: ConversationEvent }> | undefined,
  );
</script>

{#if load}<Lazy {load} props={{ session, event }} quiet />{/if}
<VersionSwitcher {session} {versions} />
