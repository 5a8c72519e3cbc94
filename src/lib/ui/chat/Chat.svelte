<!-- @component One conversation: header, transcript and composer. Key it by session. -->
<script lang="ts">
  import type { Session } from '$lib/workspace/session';
  import Composer from '../composer/Composer.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import { viewOf } from '../state/view.svelte';
  import ChatHeader from './ChatHeader.svelte';
  import { PANELS } from './panels';
  import Welcome from './Welcome.svelte';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
  const { path, inbox, streams } = $derived(session.conversation);
  const isEmpty = $derived($path.length + $inbox.length + $streams.length === 0);

  $effect(() => view.follow());
</script>

<ChatHeader {session} />
{#if view.meta.origin}<Lazy load={() => import('./Origin.svelte')} props={{ session }} quiet />{/if}
{#if view.meta.parent}<Lazy
    load={() => import('$lib/features/children/components/ParentLink.svelte')}
    props={{ session }}
    quiet
  />{/if}
{#if view.finding}<Lazy
    load={() => import('$lib/features/search/components/FindBar.svelte')}
    props={{ view }}
    quiet
  />{/if}
<section
  aria-label="Transcript"
  aria-busy={!!view.run || $inbox.length > 0}
  class="relative flex min-h-0 grow flex-col"
>
  {#if isEmpty}
    <Welcome {session} />
  {:else}
    <Lazy load={() => import('./Transcript.svelte')} props={{ session }} quiet />
  {/if}
</section>
{#if $path.some(({ kind }) => kind === 'goal')}
  <Lazy load={() => import('$lib/features/goals/components/GoalBanner.svelte')} props={{ session }} quiet />
{/if}
<Composer {session} />

{#if view.panel}
  <Lazy load={PANELS[view.panel]} props={{ session, onclose: () => (view.panel = undefined) }} quiet />
{/if}
