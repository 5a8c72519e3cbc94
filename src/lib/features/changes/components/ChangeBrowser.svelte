<!-- @component The diffs beside the list of their files. A phone shows one of the two at a time. -->
<script lang="ts" generics="File extends DiffFile">
  import type { Blobs } from '$lib/store/blobs';
  import { formatCount } from '$lib/ui/kit/format';
  import { phone } from '$lib/ui/kit/media';
  import { keyOf, type DiffFile } from '../diff-file';
  import type { DiffActions } from './diff/actions';
  import type { LineCounts } from './diff/line-counts.svelte';
  import DiffList from './DiffList.svelte';
  import FileIndex from './FileIndex.svelte';

  interface Props {
    blobs: Blobs;
    /** Those that are set apart come last. */
    files: readonly File[];
    counts: LineCounts;
    actions: DiffActions<File>;
    sideBySide: boolean;
    /** On a phone, the list covers the diffs. */
    showsIndex: boolean;
  }

  let { files, counts, showsIndex = $bindable(), ...rest }: Props = $props();

  const apart = $derived(files.filter((file) => file.apart));
  const isCovered = $derived(phone.current && showsIndex);
  let diffs = $state<DiffList<File>>();
  let current = $state<string>();

  $effect(() => {
    if (!isCovered) diffs?.focus();
  });

  function jump(file: File): void {
    showsIndex = false;
    current = keyOf(file);
    diffs?.reveal(file);
  }
</script>

<div class="relative flex min-h-0 grow">
  {#if !phone.current || showsIndex}
    <FileIndex
      {files}
      {counts}
      {current}
      onchoose={jump}
      class={isCovered ? 'absolute inset-0 z-20' : 'w-72 max-w-[30%] shrink-0 border-e'}
    />
  {/if}
  <div class="flex min-w-0 grow flex-col" inert={isCovered}>
    <DiffList bind:this={diffs} {files} {counts} {...rest} onreach={(file) => (current = keyOf(file))}>
      {#snippet above(file)}
        {#if file === apart[0]}
          <p class="border-b bg-side px-4 pt-5 pb-2 text-muted">
            <span class="font-medium text-ink">Set apart.</span>
            {formatCount(apart.length, 'file is', 'files are')} not counted above, and left out of a patch.
          </p>
        {/if}
      {/snippet}
    </DiffList>
  </div>
</div>
