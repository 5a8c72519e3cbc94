<script lang="ts">
  import { canStoreEngines } from '$lib/engines/store';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import EngineList from './EngineList.svelte';
  import PythonPackages from './PythonPackages.svelte';
</script>

<SettingsGroup
  title="Engines"
  description="Easel downloads each of these large parts when you first need it. It then works offline, also after an update."
>
  {#if canStoreEngines()}
    <EngineList />
  {:else}
    <Notice>Only a build of Easel that is served over HTTPS or from this computer can store engines.</Notice>
  {/if}
</SettingsGroup>

{#if 'caches' in globalThis}
  <SettingsGroup
    title="Python packages"
    description="Easel downloads a package when a script first imports it, and keeps it for offline use."
  >
    <PythonPackages />
  </SettingsGroup>
{/if}
