<!-- @component What a page waits for: its start, or the user's leave to use the network. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import DownloadOffer from './DownloadOffer.svelte';
  import NetworkRequest from './NetworkRequest.svelte';
  import RedirectRequest from './RedirectRequest.svelte';
  import type { ShownPage } from './shown-page.svelte';

  const { page }: { page: ShownPage } = $props();

  const { held, wanted, changed, redirecting, failure, offer } = $derived(page.status);
</script>

{#if !failure && !page.awaitsRun}
  {#if !held && !page.scripts && /<script|\son\w+=/i.test(page.text)}
    <Notice class="m-2">
      This page's scripts have not started.
      {#snippet actions()}
        <Button size="sm" variant="primary" icon={Play} onclick={(event) => page.run(event.currentTarget)}>
          Run page
        </Button>
      {/snippet}
    </Notice>
  {:else if held || wanted.size > 0}
    <NetworkRequest {held} {wanted} {changed} onallow={() => attempt(() => page.allowNetwork())} />
  {:else if redirecting}
    <RedirectRequest from={redirecting} onallow={(host) => page.live.allowHost(host)} />
  {/if}
{/if}
{#if offer}<DownloadOffer file={offer} onclose={() => page.live.dismissOffer()} />{/if}
