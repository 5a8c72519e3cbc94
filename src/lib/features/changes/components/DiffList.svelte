<!--
  @component Files with their diffs, of which only those near the screen are drawn. It scrolls by itself, so put it in a
  flex column of limited height. Without `actions` it is read-only.
-->
<script lang="ts" generics="File extends DiffFile">
  import { tick, untrack, type Snippet } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import type { Blobs } from '$lib/store/blobs';
  import { keyOf, type DiffFile } from '../diff-file';
  import type { DiffActions } from './diff/actions';
  import { FileView } from './diff/file-view.svelte';
  import FileBody from './diff/FileBody.svelte';
  import FileHeader from './diff/FileHeader.svelte';
  import { LineCounts } from './diff/line-counts.svelte';

  interface Props {
    blobs: Blobs;
    files: readonly File[];
    /** A control before each file's name, such as a tick box. */
    control?: Snippet<[File]>;
    /** Shown above a file, such as a heading or a warning. */
    above?: Snippet<[File]>;
    actions?: DiffActions<File>;
    sideBySide?: boolean;
    /** For a parent that shows counts too. */
    counts?: LineCounts;
    /** Tells which file is at the top. */
    onreach?: (file: File) => void;
  }

  const { blobs, files, control, above, actions, sideBySide = false, onreach, ...given }: Props = $props();

  const counts = untrack(() => given.counts ?? new LineCounts(blobs, () => files));
  const views: Record<string, FileView> = {};
  const viewOf = (file: File): FileView => (views[keyOf(file)] ??= new FileView());
  let list = $state<VirtualizerHandle>();
  let scroller: HTMLElement;

  // The file at the top stays where it is when files above it come or go.
  let previous = untrack(() => files);
  $effect.pre(() => {
    const earlier = previous;
    previous = files;
    untrack(() => {
      const scrolled = list?.getScrollOffset();
      if (!list || !scrolled) return;
      const was = list.findItemIndex(scrolled + 1);
      const [top, offset] = [earlier[was], scrolled - list.getItemOffset(was)];
      const index = top ? files.findIndex((file) => keyOf(file) === keyOf(top)) : -1;
      if (index >= 0 && index !== was) void tick().then(() => list?.scrollToIndex(index, { offset }));
    });
  });

  /** Scrolls to a file, and unfolds it. */
  export function reveal(file: File): void {
    viewOf(file).isOpen = true;
    list?.scrollToIndex(files.indexOf(file));
  }

  export function focus(): void {
    scroller.focus();
  }

  /** A file that is folded from the middle of its diff keeps its name in view. */
  function toggle(file: File, index: number, isOpen: boolean): void {
    if (isOpen && list && list.getItemOffset(index) < list.getScrollOffset()) list.scrollToIndex(index);
    viewOf(file).isOpen = !isOpen;
  }

  function report(offset: number): void {
    const file = list && files[list.findItemIndex(offset + 1)];
    if (file) onreach?.(file);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (A list that scrolls needs the keyboard.) -->
<div
  bind:this={scroller}
  role="region"
  aria-label="Diff"
  tabindex="0"
  data-diff-list
  class="min-h-0 min-w-0 grow basis-0 scroll-pt-12 overflow-y-auto bg-page -outline-offset-2"
>
  <Virtualizer bind:this={list} data={files} getKey={keyOf} itemSize={240} bufferSize={600} onscroll={report}>
    {#snippet children(file, index)}
      {const view = $derived(viewOf(file))}
      {const isOpen = $derived(view.isOpen ?? !file.apart)}
      {@render above?.(file)}
      <div role="group" aria-label={file.path} class={{ 'border-b pb-3': isOpen }}>
        <FileHeader
          {file}
          {isOpen}
          {actions}
          {control}
          count={counts.of(file)}
          ontoggle={() => toggle(file, index, isOpen)}
        />
        {#if isOpen}<FileBody {blobs} {file} {view} {sideBySide} {actions} />{/if}
      </div>
    {/snippet}
  </Virtualizer>
</div>
