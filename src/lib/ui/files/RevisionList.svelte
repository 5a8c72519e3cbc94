<script lang="ts">
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Revision } from '$lib/domain/files';
  import { formatBytes, formatDateTime } from '../kit/format';
  import { indexAfterKey } from '../kit/keys';
  import { AUTHORS } from './authors';

  const props: { revisions: Revision[]; chosen: Revision; onchoose: (revision: Revision) => void } = $props();

  const id = $props.id();
  let list = $state<VListHandle>();

  function onkeydown(event: KeyboardEvent): void {
    const at = props.revisions.findIndex(({ id }) => id === props.chosen.id);
    const index = indexAfterKey(event.key, at, props.revisions.length) ?? -1;
    const revision = props.revisions[index];
    if (!revision) return;
    event.preventDefault();
    props.onchoose(revision);
    list?.scrollToIndex(index, { align: 'nearest' });
  }
</script>

<div
  class="max-h-1/3 shrink-0 border-b p-1.5 [--row:2rem] touch:[--row:2.75rem]"
  style:height="calc({Math.min(props.revisions.length, 5.5)} * var(--row) + 0.875rem)"
>
  <VList
    bind:this={list}
    data={props.revisions}
    getKey={(revision) => revision.id}
    role="listbox"
    aria-label="Revisions"
    aria-activedescendant="{id}-{props.chosen.id}"
    tabindex={0}
    class="rounded-lg"
    {onkeydown}
  >
    {#snippet children(revision)}
      {const author = $derived(AUTHORS[revision.author])}
      <button
        id="{id}-{revision.id}"
        role="option"
        tabindex="-1"
        aria-selected={revision.id === props.chosen.id}
        class="row px-2.5 whitespace-nowrap aria-selected:bg-hover"
        onclick={() => props.onchoose(revision)}
      >
        <span class="min-w-24 font-medium tabular-nums">Revision {revision.number}</span>
        <author.icon size={14} class={revision.author === 'user' ? 'text-muted' : 'text-accent'} />
        <span class="grow truncate">{author.name}</span>
        <span class="me-2 text-xs text-muted @max-md:hidden">{formatBytes(revision.size)}</span>
        <time class="text-xs text-muted tabular-nums">{formatDateTime(revision.time)}</time>
      </button>
    {/snippet}
  </VList>
</div>
