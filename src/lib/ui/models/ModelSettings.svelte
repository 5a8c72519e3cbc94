<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../kit/Button.svelte';
  import SettingsGroup from '../page/SettingsGroup.svelte';
  import Slot from '../Slot.svelte';
  import { getApp } from '../state/app-context';
  import ConnectionCard from './ConnectionCard.svelte';
  import ModelPicker from './ModelPicker.svelte';
  import WindowSetting from './WindowSetting.svelte';

  const app = getApp();
  const { connections, preferences } = app.settings;
</script>

<SettingsGroup
  title="Providers"
  description="Keys stay in this browser. They are in no export, backup or sync."
>
  {#if $connections.length > 0}
    <ul aria-label="Providers" class="divide-y rounded-xl border">
      {#each $connections as connection (connection.id)}<ConnectionCard {connection} />{/each}
    </ul>
  {/if}
  <div class="flex flex-wrap gap-2">
    <Button icon={Plus} href="#/connect">Add a provider</Button>
    <Button href="#/connect?preset=device">Run on this device</Button>
  </div>
</SettingsGroup>

{#if $connections.length > 0}
  <SettingsGroup title="Default model" description="New conversations start with it.">
    <div>
      <ModelPicker
        field
        label="Default model"
        value={$preferences.defaultModel}
        onchange={(defaultModel) => preferences.update({ defaultModel })}
      />
    </div>
  </SettingsGroup>

  <SettingsGroup
    title="Titles, summaries and judges"
    description="Each conversation uses its own model for these. If you choose another, it gets text from every conversation. A local conversation asks before it uses a hosted one."
  >
    <div class="flex flex-wrap gap-2">
      <ModelPicker
        field
        label="Model for titles, summaries and judges"
        placeholder="The conversation’s own"
        value={$preferences.helperModel}
        onchange={(helperModel) => preferences.update({ helperModel })}
      />
      {#if $preferences.helperModel}
        <Button variant="ghost" onclick={() => preferences.update({ helperModel: undefined })}>
          Use the conversation’s own
        </Button>
      {/if}
    </div>
  </SettingsGroup>

  <SettingsGroup
    title="Context window"
    description="Set a model’s window in tokens when its server reports none, or the wrong one."
  >
    <WindowSetting />
  </SettingsGroup>

  <Slot name="modelSettings" props={{ app }} />
{/if}
