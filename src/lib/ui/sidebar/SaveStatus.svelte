<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Slot from '../Slot.svelte';
  import { getApp } from '../state/app-context';

  const LABELS = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' };

  const app = getApp();
  const save = app.store.state;
  const { startError } = app.sync;
</script>

<!-- It changes with every keystroke, so it is not read out. A failure raises an alert of its own. -->
<div
  role="status"
  aria-live="off"
  class={[
    'flex shrink-0 items-center gap-1 text-xs',
    $save.status === 'failed' ? 'font-medium text-danger' : 'text-muted',
  ]}
>
  <Slot name="saveStatus" props={{ app }}>
    {#if $save.status === 'saved'}<Check size={13} />{:else if $save.status === 'failed'}<CircleAlert
        size={13}
      />{/if}
    {LABELS[$save.status]}{$startError ? ', not synced' : ''}
  </Slot>
</div>
