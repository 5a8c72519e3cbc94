<!-- @component What changed in one file: its lines, its picture, or why there is nothing to show. -->
<script lang="ts" generics="File extends DiffFile">
  import { untrack } from 'svelte';
  import { mediaTypeOf } from '$lib/domain/file-kinds';
  import type { Blobs } from '$lib/store/blobs';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatBytes } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import { isBinary } from '$lib/workspace/checkout/diff/byte-text';
  import { contentsOf, type DiffFile } from '../../diff-file';
  import type { DiffActions } from './actions';
  import DiffLines from './DiffLines.svelte';
  import type { FileView } from './file-view.svelte';
  import Pictures from './Pictures.svelte';
  import { loadDiff, type ShownDiff } from './shown-diff';

  interface Props {
    blobs: Blobs;
    file: File;
    view: FileView;
    sideBySide: boolean;
    actions?: DiffActions<File>;
  }

  const { blobs, file, view, sideBySide, actions }: Props = $props();

  const job = new Job();
  const version = $derived(`${contentsOf(file)} ${actions?.presentHash(file)}`);
  // The last diff stays on screen until the next is ready.
  let shown = $state.raw<ShownDiff<File>>();

  function load(): void {
    void job.run(async (signal) => {
      const loaded = await loadDiff(blobs, file, actions?.presentHash(file));
      if (!signal.aborted) shown = loaded;
    });
  }

  $effect(() => {
    if (version) untrack(load);
  });

  function describe({
    file: { before, after, movedFrom },
    comparison,
    text,
  }: ShownDiff<File>): string | undefined {
    if (before && !before.hash)
      return 'The file that this replaces is not on this device, so all is shown as new.';
    if (before?.hash === after?.hash) return movedFrom && 'Its content is the same.';
    if (text) return text.blocks.length > 0 ? text.remark : 'This file is empty.';
    if (mediaTypeOf(file.path).startsWith('image/')) return undefined;
    const sizes = [before && comparison.before, after && comparison.after].flatMap((content) =>
      content ? formatBytes(content.length) : [],
    );
    const kind = [comparison.before, comparison.after].some(isBinary)
      ? 'A binary file'
      : 'Too large to compare here';
    return `${kind}, ${sizes.join(' before and ')}${sizes.length > 1 ? ' after' : ''}.`;
  }
</script>

<div
  bind:offsetHeight={null, (height) => shown && (view.height = height ?? 0)}
  style:min-height={shown || job.error ? undefined : `${view.height || 160}px`}
>
  {#if job.error}
    <div class="flex flex-wrap items-center justify-center gap-3 p-4 text-muted">
      {job.error}
      {#if !file.before?.pruned && !file.after?.pruned}
        <Button size="sm" onclick={load}>Try again</Button>
      {/if}
    </div>
  {:else if shown}
    {const { text, comparison } = $derived(shown)}
    {const remark = $derived(describe(shown))}
    {#if remark}<p class="px-4 py-2.5 text-muted">{remark}</p>{/if}
    {#if mediaTypeOf(file.path).startsWith('image/') && text?.blocks.length !== 0}
      <Pictures path={file.path} {comparison} />
    {/if}
    {#if text?.isLarge && !view.showsLarge}
      <div class="flex flex-wrap items-center justify-center gap-3 p-4 text-muted">
        This diff is large.
        <Button size="sm" onclick={() => (view.showsLarge = true)}>Show diff</Button>
      </div>
    {:else if text && text.blocks.length > 0}
      <DiffLines {shown} {text} {view} {sideBySide} {actions} />
    {/if}
  {/if}
</div>
