<script lang="ts">
  import type { ModelInfo } from '$lib/domain/models';
  import { formatCompact } from '../kit/format';

  const { info, provider }: { info: ModelInfo; provider: string } = $props();

  const dollars = (amount: number): string =>
    amount.toLocaleString('en', {
      style: 'currency',
      currency: 'USD',
      maximumFractionDigits: 3,
      trailingZeroDisplay: 'stripIfInteger',
    });

  const facts = $derived.by(() => {
    const { contextWindow, price, vision, tools } = info;
    return [
      provider,
      contextWindow && `${formatCompact(contextWindow)} context`,
      price &&
        (price.input + price.output ? `${dollars(price.input)} in, ${dollars(price.output)} out` : 'Free'),
      vision && 'Vision',
      tools !== undefined && (tools ? 'Tools' : 'No tools'),
    ].filter(Boolean);
  });
</script>

<span class="block text-xs text-muted">{facts.join(' · ')}</span>
