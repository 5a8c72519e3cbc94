<!-- @component What a profile sets and a conversation overrides. A setting that the model lacks is not offered. -->
<script lang="ts">
  import type { AgentSettings } from '$lib/domain/config';
  import Button from '../kit/Button.svelte';
  import NumberField from '../kit/fields/NumberField.svelte';
  import Select from '../kit/fields/Select.svelte';
  import TextArea from '../kit/fields/TextArea.svelte';
  import ModelPicker from '../models/ModelPicker.svelte';
  import Slot from '../Slot.svelte';
  import { getApp } from '../state/app-context';
  import ApprovalChoice from './ApprovalChoice.svelte';
  import ToolChoice from './ToolChoice.svelte';

  interface Props {
    value: AgentSettings;
    /** What a field falls back to when it is cleared. */
    base?: AgentSettings;
    onchange: (changes: AgentSettings) => void;
  }

  const LARGEST_OUTPUT = 1_000_000;

  const { value, base, onchange }: Props = $props();
  const app = getApp();
  const { live } = app.settings;

  const info = $derived.by(() => {
    const model = value.model ?? $live.preferences.value.defaultModel;
    return $live && model && app.connections.infoOf(model);
  });
  const efforts = $derived(info?.efforts ?? []);
  const effort = $derived(efforts.find((name) => name === value.effort && name !== base?.effort) ?? '');
</script>

<div class="flex items-center gap-1">
  <span class="grow font-medium">Model</span>
  {#if value.model && !base}
    <Button variant="ghost" onclick={() => onchange({ model: undefined })}>Use the default</Button>
  {/if}
  <ModelPicker
    field
    value={value.model}
    placeholder={value.model || base ? undefined : 'The default model'}
    onchange={(model) => onchange({ model })}
  />
</div>

<TextArea
  label="Instructions"
  placeholder="How the agent should work and answer"
  dir="auto"
  value={value.instructions ?? ''}
  oninput={({ currentTarget: { value } }) =>
    onchange({ instructions: base && value === (base.instructions ?? '') ? undefined : value })}
/>

<div class="grid grid-cols-2 items-start gap-4">
  {#if efforts.length > 0}
    <Select
      label="Reasoning effort"
      class="col-span-2"
      options={[
        { value: '', label: base?.effort ? `As the profile (${base.effort})` : 'Model’s default' },
        ...efforts.map((name) => ({ value: name, label: name.charAt(0).toUpperCase() + name.slice(1) })),
      ]}
      value={effort}
      onchange={(name) => onchange({ effort: name || undefined })}
    />
  {/if}
  {#if info?.temperature !== false}
    <NumberField
      label="Temperature"
      placeholder={base?.temperature?.toString() ?? 'Model’s default'}
      min={0}
      max={2}
      value={value.temperature}
      onchange={(temperature) => onchange({ temperature })}
    />
  {/if}
  <NumberField
    label="Output limit in tokens"
    placeholder={base?.maxOutput?.toString() ?? 'Model’s default'}
    whole
    min={16}
    max={info?.maxOutput ?? LARGEST_OUTPUT}
    value={value.maxOutput}
    onchange={(maxOutput) => onchange({ maxOutput })}
  />
</div>

<ToolChoice {info} value={value.tools} onchange={(tools) => onchange({ tools })} />
<Slot name="agentSettings" props={{ app, value, onchange }} />
<ApprovalChoice value={value.approval ?? 'risky'} onchange={(approval) => onchange({ approval })} />
