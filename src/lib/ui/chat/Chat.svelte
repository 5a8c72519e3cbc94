<!-- @component One conversation: header, transcript and composer. Key it by session. -->
<script lang="ts">
  import type { Session } from '$lib/workspace/session';
  import Composer from '../composer/Composer.svelte';
  import { getFeatures } from '../features.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import ChatHeader from './ChatHeader.svelte';
  import Welcome from './Welcome.svelte';

  const { session }: { session: Session } = $props();

  const features = getFeatures();
  const view = $derived(viewOf(session));
  const { panel } = $derived(view);
  const { path, inbox, streams } = $derived(session.conversation);
  const isEmpty = $derived($path.length + $inbox.length + $streams.length === 0);

  $effect(() => view.follow());
</script>

<ChatHeader {session} />
{#if view.meta.origin}<Lazy load={() => import('./Origin.svelte')} props={{ session }} quiet />{/if}
<Slot name="aboveTranscript" props={{ view, session }} />
<section
  aria-label="Transcript"
  aria-busy={!!view.run || $inbox.length > 0}
  class="relative flex min-h-0 grow flex-col"
>
  {#if isEmpty}
    <Welcome {session} />
  {:else}
    <Lazy load={() => features.with(import('../transcript/Transcript.svelte'))} props={{ session }} quiet />
  {/if}
</section>
<Slot name="aboveComposer" props={{ view, session }} />
<Composer {session} />

{#key panel}
  {#if panel}
    <Lazy
      load={() => features.with(panel.load())}
      props={{ ...view.panel?.props, session, onclose: () => view.closePanel() }}
      quiet
    />
  {/if}
{/key}
