<script lang="ts">
  import Offers from '$lib/features/backup/components/RestoreOffers.svelte';
  import type { ImportReport } from '$lib/import/report';
  import Button from '$lib/ui/kit/Button.svelte';
  import { formatCount } from '$lib/ui/kit/format';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import NameList from './NameList.svelte';

  const {
    report,
    cancelled,
    onbringback,
  }: { report: ImportReport; cancelled: boolean; onbringback: () => void } = $props();

  const { added, updated, unchanged, deleted, skipped, unreadable, incomplete, failure } = $derived(report);
  const { projects, notes, offers, leftOut } = $derived(report);
  const foundAny = $derived(
    added + updated + unchanged + projects > 0 ||
      [deleted, skipped, notes, offers, leftOut].some(({ length }) => length > 0),
  );
</script>

<div class="grid gap-3">
  {#if foundAny || cancelled || failure}
    <Notice title="Imported {formatCount(added, 'conversation')}{cancelled ? ' before you cancelled' : ''}.">
      {#if updated > 0}<p>Added what is new to {formatCount(updated, 'conversation')}.</p>{/if}
      {#if unchanged > 0}<p>
          {formatCount(unchanged, 'conversation was', 'conversations were')} already here.
        </p>{/if}
      {#if projects > 0}<p>Added {formatCount(projects, 'project')}.</p>{/if}
      {#each notes as note (note)}<p>{note}</p>{/each}
      {#if cancelled}<p>Choose the file again to get the rest.</p>{/if}
    </Notice>
  {/if}
  {#if failure}<Notice kind="error" title="The import stopped.">{failure}</Notice>{/if}
  {#if unreadable.length > 0}
    <Notice kind="error" title="Could not read {formatCount(unreadable.length, 'file')}">
      <NameList entries={unreadable} />
    </Notice>
  {/if}
  {#if skipped.length > 0}
    <Notice kind="warning" title="Skipped {formatCount(skipped.length, 'conversation')}">
      <NameList entries={skipped} />
    </Notice>
  {/if}
  {#if deleted.length > 0}
    <Notice kind="warning" title="Left out {formatCount(deleted.length, 'item')} that you had deleted">
      <NameList entries={deleted.map((name) => ({ name }))} />
      {#snippet actions()}<Button size="sm" onclick={onbringback}>Bring back</Button>{/snippet}
    </Notice>
  {/if}
  {#if incomplete.length > 0}
    <Notice kind="warning" title="{formatCount(incomplete.length, 'conversation')} arrived with gaps">
      <NameList entries={incomplete} />
    </Notice>
  {/if}
  <Offers title="Not added to your personal instructions" action="Add to my instructions" {offers} />
  {#if leftOut.length > 0}
    <section class="rounded-xl border px-4 py-3 wrap-anywhere">
      <h2 class="font-medium">Not imported</h2>
      <div class="text-muted"><NameList entries={leftOut} /></div>
    </section>
  {/if}
</div>
