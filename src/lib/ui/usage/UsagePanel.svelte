<script lang="ts">
  import { untrack } from 'svelte';
  import type { WindowPart } from '$lib/agent/compaction/measure';
  import { addSpent, formatCost, NOTHING_SPENT, totalUsage } from '$lib/domain/spending';
  import { formatCount } from '../kit/format';
  import Drawer from '../kit/overlays/Drawer.svelte';
  import { viewOf, type PanelProps } from '../state/view.svelte';
  import CompactButton from './CompactButton.svelte';
  import { ContextState } from './context-use.svelte';
  import Figures from './Figures.svelte';
  import ProviderBalance from './ProviderBalance.svelte';
  import SpendTable from './SpendTable.svelte';
  import WindowFill from './WindowFill.svelte';

  const PARTS: [WindowPart, string][] = [
    ['instructions', 'Instructions'],
    ['tools', 'Tool descriptions'],
    ['summary', 'Summary'],
    ['messages', 'Messages and attachments'],
    ['results', 'Tool results'],
    ['notes', 'Canvas and file notes'],
  ];

  const { session, onclose }: PanelProps = $props();

  const view = untrack(() => viewOf(session));
  const context = new ContextState(view);
  const { spend } = view.session.conversation;
  const size = $derived(view.modelInfo?.contextWindow);
  const connection = $derived(view.model && view.settings.connections.get(view.model.connection));
  const usages = $derived($spend.map(({ usage }) => usage));
  const total = $derived(totalUsage(usages));
  const unpriced = $derived(usages.reduce(addSpent, NOTHING_SPENT).tokens);
</script>

<Drawer title="Usage" {onclose}>
  <div class="divide-y px-4 *:space-y-3 *:py-4">
    {#if context.use}
      {const { parts } = $derived(context.use)}
      <section>
        <h3 class="font-medium">Context window</h3>
        <WindowFill use={context.use} {size} />
        <Figures
          rows={PARTS.map(([part, label]) => [label, parts[part] > 0 && `~${formatCount(parts[part])}`])}
        />
        {#if !size}
          <p class="text-muted">
            This model’s window is unknown. <a class="link" href="#/settings/models">Set it</a> to get a meter.
          </p>
        {/if}
        <CompactButton {session} ondone={onclose} />
      </section>
    {/if}

    <section>
      <h3 class="font-medium">This conversation</h3>
      {#if usages.length === 0}
        <p class="text-muted">No model has been called yet.</p>
      {:else}
        <Figures
          rows={[
            ['Input tokens', formatCount(total.input)],
            ['Cached tokens, of the input', formatCount(total.cached ?? 0)],
            ['Output tokens', formatCount(total.output)],
            ['Reasoning tokens, of the output', formatCount(total.reasoning ?? 0)],
            ['Total cost', total.cost === undefined ? 'Price unknown' : formatCost(total.cost)],
            ['Tokens without a price', total.cost !== undefined && unpriced > 0 && formatCount(unpriced)],
          ]}
        />
        {#if total.estimated}
          <p class="text-xs text-muted">Some calls reported no usage. Those marked ~ are estimated.</p>
        {/if}
      {/if}
    </section>

    {#if connection}<ProviderBalance {connection} />{/if}
    {#if usages.length > 0}<section aria-label="Cost per turn"><SpendTable {session} /></section>{/if}
  </div>
</Drawer>
