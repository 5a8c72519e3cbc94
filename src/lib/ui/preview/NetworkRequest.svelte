<!-- @component Asks whether a page may reach the hosts that it wants, or start at all in a frame that is not sealed. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import type { PageState } from '$lib/workspace/preview/live-page';

  const { held, wanted, onallow }: Pick<PageState, 'held' | 'wanted'> & { onallow: () => void } = $props();

  const hosts = $derived([...wanted.keys()].join(', '));
  const addresses = $derived([...wanted.values()].flat());

  function allow({ detail }: MouseEvent): void {
    // The next question may be in this one's place by the second click of a double click.
    if (detail < 2) onallow();
  }
</script>

<Notice kind="warning" class="m-2" title={held ? 'This page has not started' : `This page needs ${hosts}`}>
  {#if held}
    This browser cannot fully cut a preview off from the network, and you did not write all of this page. Once
    it starts, it could send this workspace's files to any server.
    {#if hosts}This page needs {hosts}.{/if}
  {:else}
    If you allow that, it can send this workspace's files there. Other hosts stay closed.
  {/if}
  {#if addresses.length > 0}
    <details class="mt-1">
      <summary class="w-fit cursor-pointer text-muted">
        {addresses.length === 1 ? '1 address' : `${addresses.length} addresses`}
      </summary>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (A list that scrolls needs the keyboard.) -->
      <ul
        aria-label="Addresses"
        tabindex="0"
        class="mt-1 max-h-32 overflow-y-auto font-mono text-xs leading-5"
      >
        {#each addresses as address (address)}<li>{address}</li>{/each}
      </ul>
    </details>
  {/if}
  {#snippet actions()}<Button size="sm" onclick={allow}>Allow network</Button>{/snippet}
</Notice>
