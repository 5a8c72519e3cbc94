<!-- @component The notices above every page: a failed save, a newer version, running jobs and offers such as Undo. -->
<script lang="ts">
  import { hasJobs } from '../jobs/has-jobs';
  import Button from '../kit/Button.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Notice from '../kit/Notice.svelte';
  import { offers } from '../kit/offer';
  import Slot from '../Slot.svelte';
  import { getApp } from '../state/app-context';
  import { getShell } from '../state/shell.svelte';
  import { applyUpdate, updateWaiting } from './updates';

  const app = getApp();
  const shell = getShell();
  const { store, runs, scripts } = app;
  const save = store.state;
  const states = runs.here;
  const { running } = scripts;

  let postponed = $state(false);

  async function update(): Promise<void> {
    await store.saved();
    applyUpdate();
  }
</script>

{#if $save.status === 'failed'}
  <section aria-label="Storage">
    <Lazy quiet load={() => import('./SaveFailure.svelte')} props={{ failure: $save }} />
  </section>
{:else if $updateWaiting && $states.size === 0 && !$running && !postponed}
  <section aria-label="Update">
    <Notice banner class="py-1.5!">
      A new version of Easel is ready.
      {#snippet actions()}
        <Button size="sm" variant="ghost" onclick={() => (postponed = true)}>Later</Button>
        <Button size="sm" variant="primary" onclick={update}>Reload</Button>
      {/snippet}
    </Notice>
  </section>
{/if}
{#if $hasJobs}<Lazy quiet load={() => import('../jobs/JobBanner.svelte')} />{/if}
<Slot name="banner" props={{ app, shell }} />
{#if $offers.length > 0}<Lazy quiet load={() => import('../kit/overlays/Offers.svelte')} />{/if}
