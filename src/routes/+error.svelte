<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import { page } from '$app/state';
  import Button from '$lib/ui/kit/Button.svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import PageHeader from '$lib/ui/page/PageHeader.svelte';

  const missing = $derived(page.status === 404);
</script>

<PageHeader title={missing ? 'Not found' : 'Error'} />
<EmptyState
  icon={CircleAlert}
  title={missing ? 'Easel has no page at this address' : 'This page could not be loaded'}
>
  {#snippet actions()}
    {#if !missing}<Button onclick={() => location.reload()}>Reload</Button>{/if}
    <Button variant="primary" href="#/">Start a conversation</Button>
  {/snippet}
</EmptyState>
