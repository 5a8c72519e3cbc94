<!-- @component The exact addresses that a page wants, or may load. -->
<script lang="ts">
  const { addresses, open = false }: { addresses: string[]; open?: boolean } = $props();
</script>

{#if addresses.length > 0}
  <details class="mt-1" {open}>
    <summary class="w-fit cursor-pointer text-muted">
      {addresses.length === 1 ? '1 address' : `${addresses.length} addresses`}
    </summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A list that scrolls needs the keyboard.) -->
    <ul aria-label="Addresses" tabindex="0" class="mt-1 max-h-32 overflow-y-auto font-mono text-xs leading-5">
      {#each addresses as address (address)}<li>{address}</li>{/each}
    </ul>
  </details>
{/if}
