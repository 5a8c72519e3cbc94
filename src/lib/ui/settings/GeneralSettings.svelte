<script lang="ts">
  import Monitor from '@lucide/svelte/icons/monitor';
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import Segmented from '../kit/fields/Segmented.svelte';
  import Switch from '../kit/fields/Switch.svelte';
  import { setTheme, theme, type Theme } from '../kit/theme';
  import type { Choice } from '../kit/types';
  import NumberSetting from '../page/NumberSetting.svelte';
  import SettingsGroup from '../page/SettingsGroup.svelte';
  import { getApp } from '../state/app-context';

  const THEMES: Choice<Theme>[] = [
    { value: 'system', label: 'System', icon: Monitor },
    { value: 'light', label: 'Light', icon: Sun },
    { value: 'dark', label: 'Dark', icon: Moon },
  ];

  const { preferences } = getApp().settings;
</script>

<SettingsGroup title="Theme" description="For this device only.">
  <Segmented label="Theme" options={THEMES} value={$theme} onchange={setTheme} />
</SettingsGroup>

<SettingsGroup title="Conversation list">
  <Switch
    label="Tags"
    hint="Show each conversation’s tags beside its title."
    checked={$preferences.showTags}
    onchange={(showTags) => preferences.update({ showTags })}
  />
  <Switch
    label="Model names"
    hint="Show the model that each conversation uses."
    checked={$preferences.showModels}
    onchange={(showModels) => preferences.update({ showModels })}
  />
</SettingsGroup>

<SettingsGroup title="Agent">
  <NumberSetting
    label="Step limit"
    hint="After this many model calls in one turn, the agent stops and asks whether to go on."
    min={1}
    max={1000}
    value={$preferences.stepLimit}
    onchange={(stepLimit) => preferences.update({ stepLimit })}
  />
</SettingsGroup>
