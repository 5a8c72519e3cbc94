<script lang="ts">
  import { stepsOf, type ReplyItem } from '$lib/domain/conversation/transcript';
  import { formatCost, totalUsage } from '$lib/domain/spending';
  import { formatCount } from '../kit/format';

  const { item }: { item: ReplyItem } = $props();

  const { input, output, cost, estimated } = $derived(
    totalUsage(stepsOf(item).flatMap(({ event }) => event.usage ?? [])),
  );
  const figures = $derived([formatCount(input + output, 'token'), ...(cost ? [formatCost(cost)] : [])]);
</script>

{#if input + output > 0}
  <span
    class="ms-1.5 text-xs text-muted tabular-nums select-none"
    title="{formatCount(input)} in, {formatCount(output)} out{estimated ? ' (estimated)' : ''}"
  >
    {estimated ? '~' : ''}{figures.join(' · ')}
  </span>
{/if}
