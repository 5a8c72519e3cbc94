<script lang="ts">
  import type { ModelRef } from '$lib/domain/models';
  import { getApp } from '../app-context';
  import { formatCount } from '../kit/format';
  import TextField from '../kit/TextField.svelte';
  import ModelPicker from './ModelPicker.svelte';

  const SMALLEST = 512;

  const app = getApp();
  const { connections, preferences } = app.settings;

  let chosen = $state.raw<ModelRef>();
  let error = $state<string>();
  const ref = $derived(chosen ?? $preferences.defaultModel);
  const connection = $derived($connections.find(({ id }) => id === ref?.connection));
  const reported = $derived(connection?.models.find(({ id }) => id === ref?.model)?.contextWindow);

  function save({ value }: HTMLInputElement): void {
    const [, digits, thousands] = /^(\d+)(k?)$/i.exec(value.replace(/[\s,_]/g, '')) ?? [];
    const tokens = Number(digits) * (thousands ? 1000 : 1);
    error = tokens >= SMALLEST || !value.trim() ? undefined : `Enter a whole number, ${SMALLEST} or more.`;
    if (ref && !error) app.connections.setWindow(ref, tokens || undefined);
  }
</script>

<div class="flex flex-wrap items-start gap-2">
  <ModelPicker field label="Context window of" value={ref} onchange={(next) => (chosen = next)} />
  {#key JSON.stringify(ref)}
    <TextField
      label="Context window in tokens"
      hideLabel
      class="w-48"
      inputmode="numeric"
      placeholder={reported ? `${formatCount(reported)} tokens` : 'Unknown'}
      disabled={!connection}
      value={ref && connection?.windows?.[ref.model]}
      {error}
      onchange={(event) => save(event.currentTarget)}
    />
  {/key}
</div>
