<!-- @component The list of changed files, to jump by. -->
<script lang="ts" generics="File extends DiffFile">
  import { untrack } from 'svelte';
  import type { ClassValue } from 'svelte/elements';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { baseName } from '$lib/domain/paths';
  import { isSubmitEnter } from '$lib/ui/kit/keys';
  import { keyOf, type DiffFile } from '../diff-file';
  import Counts from './diff/Counts.svelte';
  import KindIcon from './diff/KindIcon.svelte';
  import type { LineCounts } from './diff/line-counts.svelte';

  interface Props {
    files: readonly File[];
    counts: LineCounts;
    /** The key of the file that is at the top of the diff. */
    current?: string;
    onchoose: (file: File) => void;
    class?: ClassValue;
  }

  const { files, counts, current, onchoose, class: extra }: Props = $props();

  let filter = $state('');
  let list = $state<VirtualizerHandle>();
  const listed = $derived(
    files.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase())),
  );

  $effect(() => {
    const index = current ? untrack(() => listed).findIndex((file) => keyOf(file) === current) : -1;
    if (index >= 0) untrack(() => list?.scrollToIndex(index, { align: 'nearest' }));
  });
</script>

<nav aria-label="Changed files" class={['flex min-h-0 flex-col bg-side', extra]}>
  <div class="p-2">
    <input
      type="search"
      class="input"
      aria-label="Filter files"
      placeholder="Filter files"
      bind:value={filter}
      onkeydown={(event) => isSubmitEnter(event) && listed[0] && onchoose(listed[0])}
    />
  </div>
  {#if listed.length === 0}<p class="px-4 py-2 text-muted">No changed file has that name.</p>{/if}
  <div class="min-h-0 grow basis-0 overflow-y-auto px-2 pb-2">
    <Virtualizer bind:this={list} data={listed} getKey={keyOf}>
      {#snippet children(file, index)}
        {const name = $derived(baseName(file.path))}
        {#if file.apart && !listed[index - 1]?.apart}
          <p class="px-2 pt-3 pb-1 text-xs font-medium text-muted">Set apart</p>
        {/if}
        <button
          type="button"
          class="row aria-[current=true]:bg-hover"
          title={file.path}
          aria-current={keyOf(file) === current}
          onclick={() => onchoose(file)}
        >
          <KindIcon {file} />
          <span class="min-w-0 grow truncate">
            {name}
            <span class="ps-1 text-xs text-muted">{file.path.slice(0, -name.length).replace(/\/$/, '')}</span>
          </span>
          <Counts count={counts.of(file)} />
        </button>
      {/snippet}
    </Virtualizer>
  </div>
</nav>
