<!-- @component Lists where a device that has joined differs from the others. -->
<script lang="ts">
  import type { Sync } from '$lib/sync/sync';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { showDialog } from '$lib/ui/kit/overlays/show-dialog';
  import { attempt } from '$lib/ui/kit/toast';
  import { listNames } from '../wording';

  const { sync }: { sync: Sync } = $props();

  const { view } = $derived(sync);
  const settings = $derived($view.questions.filter(({ values }) => values));
  const deleted = $derived($view.questions.filter(({ values }) => !values));

  async function review(): Promise<void> {
    const { default: JoinDialog } = await import('./JoinDialog.svelte');
    const resolutions = await showDialog(JoinDialog, { settings, deleted });
    if (resolutions) sync.resolveConflicts(resolutions);
  }
</script>

{#if $view.questions.length > 0}
  <section aria-label="Differences from your other devices">
    <Notice kind="warning" banner title="This device differs from your others.">
      {#if settings.length > 0}<p>Set differently: {listNames(settings.map(({ name }) => name))}</p>{/if}
      {#if deleted.length > 0}<p>Deleted only here: {listNames(deleted.map(({ name }) => name))}</p>{/if}
      {#snippet actions()}
        <Button size="sm" variant="primary" onclick={() => attempt(review)}>Review</Button>
      {/snippet}
    </Notice>
  </section>
{/if}
