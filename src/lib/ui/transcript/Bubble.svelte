<!-- @component A user's message, as the plain text that they typed. A long one starts folded. -->
<script lang="ts">
  import type { UserMessage } from '$lib/domain/conversation/events';

  interface Props {
    message: UserMessage;
    queued?: boolean;
    unfolded?: boolean;
  }

  const { message, queued = false, unfolded = false }: Props = $props();

  const FOLDED = /^(?:[^\n]{0,200}\n?){0,16}/u;

  let whole = $state(false);
  const start = $derived(unfolded ? message.text : (FOLDED.exec(message.text)?.[0] ?? ''));
  const long = $derived(start.length < message.text.length);
</script>

{#if message.text}
  <div
    class={[
      'max-w-[85%] rounded-2xl px-3.5 py-2 text-base',
      queued ? 'border border-dashed text-muted' : 'bg-bubble',
    ]}
  >
    <p dir="auto" class={['wrap-anywhere whitespace-pre-wrap', long && !whole && 'line-clamp-12']}>
      {whole ? message.text : start}
    </p>
    {#if long}
      <button aria-expanded={whole} class="link mt-1 text-sm touch:min-h-11" onclick={() => (whole = !whole)}>
        {whole ? 'Show less' : 'Show all'}
      </button>
    {/if}
  </div>
{/if}
