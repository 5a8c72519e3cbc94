<!-- @component Asks whether a page may reach the hosts that it wants, or start at all in a frame that is not sealed. -->
<script lang="ts">
  import type { PageState } from '$lib/workspace/preview/live-page';
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Addresses from '$lib/ui/preview/Addresses.svelte';

  type Props = Pick<PageState, 'held' | 'wanted' | 'changed'> & { onallow: () => void };

  const { held, wanted, changed = false, onallow }: Props = $props();

  const hosts = $derived([...wanted.keys()].join(', '));
  const addresses = $derived([...wanted.values()].flat());
</script>

<Notice kind="warning" class="m-2" title={held ? 'This page has not started' : `This page needs ${hosts}`}>
  {#if changed}
    <p class="mb-1">
      Easel asks again because an agent or someone else changed this page, or a file that it loads, after you
      allowed it.
    </p>
  {/if}
  {#if held}
    This browser cannot fully cut a preview off from the network, and you did not write all of this page. Once
    it starts, it could send this workspace's files and page data to any server.
    {#if hosts}This page needs {hosts}.{/if}
  {:else}
    If you allow the network, it can send this workspace's files and page data to {wanted.size > 1
      ? 'these hosts'
      : 'this host'}. Other hosts stay closed.
  {/if}
  <Addresses {addresses} open={changed} />
  {#snippet actions()}<Button size="sm" onclick={() => onallow()}>Allow network</Button>{/snippet}
</Notice>
