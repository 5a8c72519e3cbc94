<script lang="ts">
  import { spentToday } from '$lib/agent/model-calls/spend';
  import { formatCost } from '$lib/domain/spending';
  import Switch from '../kit/fields/Switch.svelte';
  import { formatCount } from '../kit/format';
  import SettingsGroup from '../page/SettingsGroup.svelte';
  import { getApp } from '../state/app-context';
  import LimitFields from './LimitFields.svelte';

  const { settings, store } = getApp();
  const { preferences } = settings;
</script>

<SettingsGroup
  title="Spending limits"
  description="At a limit the agent pauses and asks. A model whose price is unknown is counted in tokens."
>
  <LimitFields
    legend="Each conversation, with its children"
    value={$preferences.conversationLimit}
    onchange={(conversationLimit) => preferences.update({ conversationLimit })}
  />
  <LimitFields
    legend="Each day, on this device"
    value={$preferences.dailyLimit}
    onchange={(dailyLimit) => preferences.update({ dailyLimit })}
  />
  {#await spentToday(store) then { cost, tokens }}
    <p class="text-muted">
      Spent today: {formatCost(cost)}{tokens > 0
        ? `, and ${formatCount(tokens, 'token')} without a price`
        : ''}.
    </p>
  {/await}
</SettingsGroup>

<SettingsGroup title="Context">
  <Switch
    label="Compact automatically"
    hint="Replace older turns with a summary when the model’s window is nearly full, or has overflowed."
    checked={$preferences.autoCompact}
    onchange={(autoCompact) => preferences.update({ autoCompact })}
  />
</SettingsGroup>
