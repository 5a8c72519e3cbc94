<!-- @component A user's message, as the plain text that they typed. A long one starts folded. -->
<script lang="ts">
  import type { UserMessage } from '$lib/domain/events';
  import { formatBytes } from '../kit/format';
  import { fileIcon } from '../files/file-icon';
  import { filesView } from '../files/files-view.svelte';

  const { message, queued = false }: { message: UserMessage; queued?: boolean } = $props();

  const FOLDED = /^(?:.{0,200}\n?){0,16}/u;

  let whole = $state(false);
  const start = $derived(FOLDED.exec(message.text)?.[0] ?? '');
</script>

{#if message.attachments?.length}
  <div class="flex max-w-full flex-wrap justify-end gap-1.5">
    {#each message.attachments as { file, path, size } (file)}
      {@const Icon = fileIcon({ path })}
      <button
        class="flex h-9 max-w-full items-center gap-2 rounded-xl border px-3 hover:bg-hover touch:h-11"
        onclick={() => filesView.show(file)}
      >
        <Icon class="text-accent" />
        <span class="truncate">{path}</span>
        <span class="shrink-0 text-xs text-muted">{formatBytes(size)}</span>
      </button>
    {/each}
  </div>
{/if}
{#if message.text}
  <div
    class={[
      'max-w-[85%] rounded-2xl px-3.5 py-2 text-base',
      queued ? 'border border-dashed text-muted' : 'bg-bubble',
    ]}
  >
    <p dir="auto" class="wrap-anywhere whitespace-pre-wrap">{whole ? message.text : start}</p>
    {#if start.length < message.text.length}
      <button class="link mt-1 text-sm touch:min-h-11" onclick={() => (whole = !whole)}>
        {whole ? 'Show less' : 'Show all'}
      </button>
    {/if}
  </div>
{/if}
