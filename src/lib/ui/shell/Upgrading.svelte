<script lang="ts">
  import AppWindow from '@lucide/svelte/icons/app-window';
  import DatabaseIcon from '@lucide/svelte/icons/database';
  import type { UpgradeStep } from '$lib/store/upgrade';
  import EmptyState from '../kit/EmptyState.svelte';
  import Progress from '../kit/Progress.svelte';

  const { step }: { step: UpgradeStep } = $props();
</script>

<main class="flex h-dvh" aria-live="polite">
  <h1 class="sr-only">Easel</h1>
  {#if step === 'waiting'}
    <EmptyState icon={AppWindow} title="Waiting for an older Easel in another tab">
      That tab could no longer save once your data is updated. Finish what you are doing there, and reload or
      close it. This one then goes on by itself.
    </EmptyState>
  {:else}
    <EmptyState icon={DatabaseIcon} title="Updating your data">
      Closing this tab loses nothing.
      <div class="mt-4">
        <Progress label="Updating your data" value={step === 'checking' ? 1 : 2} max={3} />
      </div>
    </EmptyState>
  {/if}
</main>
