<!-- @component What an update brought, with the files that need a look first. -->
<script lang="ts">
  import type { Clash } from '$lib/domain/checkout';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { kindOfChange } from '$lib/workspace/checkout/changes';
  import type { Volume } from '$lib/workspace/revisions/volume';
  import { subjectOf } from '../pull-request';
  import type { UpdateResult } from '../update/apply-update';

  interface Props {
    result: UpdateResult;
    volume: Volume;
    isSwitch: boolean;
    onopen?: (file: string) => void;
  }

  const { result, volume, isSwitch, onopen }: Props = $props();

  const MAX_LISTED = 200;
  const REVERT = 'Revert it in All changes to take the branch’s side.';
  const CLASHES: Record<Clash, string> = {
    lines: 'You both changed the same lines. Yours were kept, and the branch’s wait for your review.',
    whole: `You both changed it, and it cannot be merged. Yours was kept. ${REVERT}`,
    'deleted-here': `You deleted it, and the branch changed it. It stays deleted. ${REVERT}`,
    'deleted-there': `The branch deleted it, and you changed it. Yours was kept. ${REVERT}`,
  };
  const KINDS = { added: 'Added', changed: 'Changed', deleted: 'Deleted' };

  const { commit, ref, changes, diverged } = $derived(result.move);
  const { byPath } = $derived(volume.table.index.value);
  const concerns = $derived([
    ...changes.flatMap(({ path, clash }) =>
      clash
        ? { path, text: CLASHES[clash], review: clash === 'lines' ? byPath.get(path)?.id : undefined }
        : [],
    ),
    ...result.moved.map(({ from, to }) => ({
      path: from,
      text: `The branch needs this name, so your file is now ${to}.`,
      review: undefined,
    })),
  ]);
  const rest = $derived(changes.filter(({ clash }) => !clash));
</script>

<div>
  <p class="font-medium">
    Updated to <span class="font-mono">{commit?.sha.slice(0, 7)}</span>, which differs in
    {changes.length > 0 ? formatCount(changes.length, 'file') : 'no file'}.
  </p>
  <p class="truncate text-muted">{subjectOf(commit?.message ?? '')} · {commit?.author.name}</p>
</div>

{#if diverged && !isSwitch}
  <Notice kind="warning" title="{ref?.name} has been force-pushed.">
    What it dropped has left your files too, and is in their revisions. Your own work stays, as changes.
  </Notice>
{/if}

{#if concerns.length > 0}
  <section>
    <h3 class="border-b pb-1.5 text-xs font-medium text-warning">To look at before you commit</h3>
    <ul aria-label="To look at" class="divide-y">
      {#each concerns as { path, text, review } (path + text)}
        <li class="flex items-center gap-3 py-2">
          <div class="min-w-0 flex-1">
            <p class="font-mono text-xs wrap-anywhere">{path}</p>
            <p class="text-muted">{text}</p>
          </div>
          {#if review && onopen}
            <Button size="sm" aria-label="Review {path}" onclick={() => onopen(review)}>Review</Button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/if}

{#if rest.length > 0}
  <section>
    <h3 class="border-b pb-1.5 text-xs font-medium text-muted">From the branch</h3>
    <ul aria-label="From the branch" class="pt-1 text-xs">
      {#each rest.slice(0, MAX_LISTED) as change (change.path)}
        <li class="flex justify-between gap-3 py-1">
          <span class="min-w-0 font-mono wrap-anywhere">{change.path}</span>
          <span class="shrink-0 text-muted">
            {result.merged.has(change.path) ? 'Merged with yours' : KINDS[kindOfChange(change)]}
          </span>
        </li>
      {/each}
      {#if rest.length > MAX_LISTED}
        <li class="py-1 text-muted">and {formatCount(rest.length - MAX_LISTED)} more</li>
      {/if}
    </ul>
  </section>
{/if}
