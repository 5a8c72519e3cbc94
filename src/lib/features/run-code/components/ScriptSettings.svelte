<script lang="ts">
  import SettingField from '$lib/ui/kit/fields/SettingField.svelte';
  import Switch from '$lib/ui/kit/fields/Switch.svelte';
  import NumberSetting from '$lib/ui/page/NumberSetting.svelte';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';

  const DAY_SECONDS = 86_400;

  const { preferences } = getApp().settings;

  function parseAddress({ value }: HTMLInputElement): string {
    const address = value.trim();
    if (address === '' || (/^https?:\/\/[^?#]+$/i.test(address) && URL.canParse(address))) return address;
    throw new Error('Enter the address of a folder, starting with https:// or http://.');
  }
</script>

<SettingsGroup title="Time limits" description="Loading a language or its packages counts toward neither.">
  <NumberSetting
    label="Idle limit in seconds"
    hint="A run stops after this long with no output and no keystroke in its input."
    min={1}
    max={DAY_SECONDS}
    value={$preferences.scriptIdleSeconds}
    onchange={(scriptIdleSeconds) => preferences.update({ scriptIdleSeconds })}
  />
  <NumberSetting
    label="Total limit in seconds"
    hint="A run stops after this long, however busy it is."
    min={1}
    max={DAY_SECONDS}
    value={$preferences.scriptTotalSeconds}
    onchange={(scriptTotalSeconds) => preferences.update({ scriptTotalSeconds })}
  />
</SettingsGroup>

<SettingsGroup title="Network">
  <Switch
    label="Scripts can reach the network"
    hint="Code that you did not type or paste still asks about each host. Listed Python packages load either way."
    checked={$preferences.scriptNetwork}
    onchange={(scriptNetwork) => preferences.update({ scriptNetwork })}
  />
  <SettingField
    type="url"
    label="Package address"
    hint="A folder with copies of the Python wheels. Leave it empty to get them from Pyodide’s CDN and PyPI. Each is checked against its known hash."
    value={$preferences.packageAddress}
    parse={parseAddress}
    onchange={(packageAddress) => preferences.update({ packageAddress })}
  />
</SettingsGroup>
