<!-- @component One model call: its reasoning, its text and the tools that it used. -->
<script lang="ts">
  import Brain from '@lucide/svelte/icons/brain';
  import type { AssistantEvent } from '$lib/domain/conversation/events';
  import { joinText } from '$lib/domain/conversation/join-text';
  import type { ShownCall } from '$lib/domain/conversation/transcript';
  import type { Session } from '$lib/workspace/session';
  import Line from '../conversation/Line.svelte';
  import { attempt } from '../kit/toast';
  import type { MarkdownHost } from '../markdown/host';
  import Markdown from '../markdown/Markdown.svelte';
  import { viewOf } from '../state/view.svelte';
  import { chatLinks } from './chat-links';
  import ToolLine from './ToolLine.svelte';

  interface Props {
    session: Session;
    event: AssistantEvent;
    calls: ShownCall[];
    /** The run is on this step now. */
    active: boolean;
  }

  const { session, event, calls, active }: Props = $props();

  const view = $derived(viewOf(session));
  const streams = $derived(session.conversation.streams);
  const live = $derived($streams.find(({ id }) => id === event.id));
  const streaming = $derived(live !== undefined);
  // While a continuation streams, the event holds the text that came before it.
  const text = $derived(live ? joinText(event.text, live.text, { arriving: true }) : event.text);
  const reasoning = $derived((live ?? event).reasoning);
  const running = $derived(active ? calls.find(({ result }) => !result) : undefined);
  const host: MarkdownHost = $derived({
    ...chatLinks(view),
    openInCanvas: (code, language) => void attempt(() => view.newCanvas(code, language)),
  });
</script>

{#if reasoning}
  <Line icon={Brain} label="Reasoning" busy={streaming && !text}>
    <div class="text-muted"><Markdown text={reasoning} {streaming} /></div>
  </Line>
{/if}
{#if text}
  <Markdown {text} {streaming} {host} />
{:else if streaming && !reasoning}
  <span class="my-2 size-2 animate-pulse rounded-full bg-accent"></span>
{/if}
{#if calls.length > 0}
  <div>
    {#each calls as shown, index (index)}
      <ToolLine {session} {...shown} running={shown === running} waiting={active} />
    {/each}
  </div>
{/if}
