<!-- @component Shows nothing for a provider that reports no balance. -->
<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import type { Balance, Connection } from '$lib/domain/models';
  import { fetchBalance } from '$lib/models/client';
  import { getApp } from '../state/app-context';
  import Figures from './Figures.svelte';

  const TIME_LIMIT_MS = 15_000;

  const { connection }: { connection: Connection } = $props();
  const { connections } = getApp();

  async function load(from: Connection): Promise<Balance | undefined> {
    return fetchBalance(from, await connections.keyOf(from), AbortSignal.timeout(TIME_LIMIT_MS));
  }

  function format({ amount, currency }: Balance): string {
    return currency === 'USD' ? `$${amount.toFixed(2)}` : `${amount.toFixed(2)} ${currency}`;
  }
</script>

{#await load(connection) then balance}
  {#if balance}
    <section>
      <h3 class="font-medium">{connection.name}</h3>
      <Figures rows={[[balance.label, format(balance)]]} />
    </section>
  {/if}
{:catch error}
  <section>
    <h3 class="font-medium">{connection.name}</h3>
    <p class="text-muted">The balance could not be read. {messageOf(error)}</p>
  </section>
{/await}
