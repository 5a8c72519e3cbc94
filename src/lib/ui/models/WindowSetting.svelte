<script lang="ts">
  import type { ModelRef } from '$lib/domain/models';
  import SettingField from '../kit/fields/SettingField.svelte';
  import { formatCount } from '../kit/format';
  import { getApp } from '../state/app-context';
  import ModelPicker from './ModelPicker.svelte';

  const SMALLEST = 512;

  const app = getApp();
  const { connections, preferences } = app.settings;

  let chosen = $state.raw<ModelRef>();
  const ref = $derived(chosen ?? $preferences.defaultModel);
  const connection = $derived($connections.find(({ id }) => id === ref?.connection));
  const reported = $derived(connection?.models.find(({ id }) => id === ref?.model)?.contextWindow);

  function parse({ value }: HTMLInputElement): number | undefined {
    if (!value.trim()) return undefined;
    const [, digits, thousands] = /^(\d+)(k?)$/i.exec(value.replace(/[\s,_]/g, '')) ?? [];
    const tokens = Number(digits) * (thousands ? 1000 : 1);
    if (Number.isSafeInteger(tokens) && tokens >= SMALLEST) return tokens;
    throw new Error(`Enter a whole number, ${SMALLEST} or more.`);
  }
</script>

<div class="flex flex-wrap items-start gap-2">
  <ModelPicker field label="Context window of" value={ref} onchange={(next) => (chosen = next)} />
  {#key JSON.stringify(ref)}
    <SettingField
      label="Context window in tokens"
      hideLabel
      class="w-48"
      inputmode="numeric"
      placeholder={reported ? `${formatCount(reported)} tokens` : 'Unknown'}
      disabled={!connection}
      value={ref && connection?.windows?.[ref.model]}
      {parse}
      onchange={(tokens) => ref && app.connections.setWindow(ref, tokens)}
    />
  {/key}
</div>
