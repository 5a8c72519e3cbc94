<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Lock from '@lucide/svelte/icons/lock';
  import { messageOf } from '$lib/base/errors';
  import Button from '../kit/Button.svelte';
  import EmptyState from '../kit/EmptyState.svelte';

  const { error }: { error?: unknown } = $props();
</script>

<main class="flex h-dvh">
  <h1 class="sr-only">Easel</h1>
  {#if isSecureContext}
    <EmptyState icon={CircleAlert} title="Easel could not open its storage">
      Nothing was changed. Check that this browser lets the site keep data, and that the disk is not full.
      <p class="mt-2 text-xs">{messageOf(error)}</p>
      {#snippet actions()}<Button variant="primary" onclick={() => location.reload()}>
          Reload
        </Button>{/snippet}
    </EmptyState>
  {:else}
    <EmptyState icon={Lock} title="Easel needs HTTPS or localhost">
      At {location.origin} the browser withholds what Easel needs to store your work safely. Open it at an https://
      address, or at localhost on the computer that serves it.
    </EmptyState>
  {/if}
</main>
