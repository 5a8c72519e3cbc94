<script lang="ts">
  import { formatCost } from '$lib/domain/spending';
  import type { Session } from '$lib/workspace/session';
  import { formatCount } from '../kit/format';
  import { spendRows } from './spend-rows';

  const { session }: { session: Session } = $props();

  const { spend, tree } = $derived(session.conversation);
  const rows = $derived(spendRows($spend, tree));
  const priced = $derived(rows.some(({ usage }) => usage.cost !== undefined));
</script>

<table class="w-full text-end whitespace-nowrap tabular-nums [&_:is(td,th)+*]:ps-3">
  <thead class="text-xs text-muted">
    <tr class="*:pb-1 *:font-normal">
      <th class="text-start">Turn</th><th class="text-end">In</th><th class="text-end">Out</th>
      {#if priced}<th class="text-end">Cost</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each rows as { key, label, usage } (key)}
      {const about = $derived(usage.estimated ? '~' : '')}
      <tr class="border-t *:py-1">
        <th scope="row" class="w-full max-w-0 truncate text-start font-normal" title={label}>{label}</th>
        <td>{about}{formatCount(usage.input)}</td>
        <td>{about}{formatCount(usage.output)}</td>
        {#if priced}<td>{usage.cost === undefined ? '–' : about + formatCost(usage.cost)}</td>{/if}
      </tr>
    {/each}
  </tbody>
</table>
