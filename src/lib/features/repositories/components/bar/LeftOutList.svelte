<!-- @component The files of a base that are not in the workspace, grouped by why. -->
<script lang="ts">
  import type { Absence, BaseFile } from '$lib/domain/checkout';
  import { MAX_FILE_BYTES } from '$lib/domain/files';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';

  const { files }: { files: BaseFile[] } = $props();

  const HEADINGS: Partial<Record<Absence, string>> = {
    binary: 'Binary files, which are downloaded when they are needed',
    large: 'Large files, which are downloaded when they are needed',
    'too-large': `Larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB for one file`,
    lfs: 'Kept in Git LFS, which Easel does not read',
    link: 'Symbolic links, which Easel does not follow',
    submodule: 'Submodules, whose files are in other repositories',
    name: 'Names that a workspace cannot hold',
  };
  const AT_FIRST = 8;
  const STEP = 200;

  const groups = $derived(
    Map.groupBy(files, ({ absence, reason }) => reason ?? (absence && HEADINGS[absence]) ?? 'Other files'),
  );
  const shown = $state<Record<string, number>>({});
</script>

<div class="space-y-4">
  {#each groups as [heading, group] (heading)}
    {const count = $derived(shown[heading] ?? AT_FIRST)}
    <section aria-label={heading}>
      <h3 class="mb-1 flex gap-3 font-medium">
        <span class="grow">{heading}</span>
        <span class="text-xs leading-5 font-normal text-muted tabular-nums">{formatCount(group.length)}</span>
      </h3>
      <ul class="space-y-0.5 font-mono text-xs wrap-anywhere text-muted">
        {#each group.slice(0, count) as file (file)}<li>{file.path}</li>{/each}
      </ul>
      {#if group.length > count}
        <Button variant="ghost" size="sm" class="-ms-2" onclick={() => (shown[heading] = count + STEP)}>
          Show {formatCount(Math.min(STEP, group.length - count))} more
        </Button>
      {/if}
    </section>
  {/each}
</div>
