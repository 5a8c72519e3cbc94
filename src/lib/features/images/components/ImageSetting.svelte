<script lang="ts">
  import type { Connection } from '$lib/domain/models';
  import { listImageModels } from '$lib/models/client/images';
  import { presetOf } from '$lib/models/presets';
  import { asAction } from '$lib/ui/kit/actions';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import SettingField from '$lib/ui/kit/fields/SettingField.svelte';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';

  const app = getApp();
  const { connections, preferences } = app.settings;
  const listId = $props.id();

  const able = $derived($connections.filter(({ preset }) => presetOf(preset).imageModels));
  let providerId = $derived($preferences.imageModel?.connection ?? '');
  const provider = $derived(able.find(({ id }) => id === providerId));
  let suggestions = $state.raw<string[]>([]);

  async function suggest(connection: Connection): Promise<void> {
    const key = await app.connections.keyOf(connection);
    suggestions = await listImageModels(connection, key, new AbortController().signal);
  }

  function parse({ value }: HTMLInputElement): string {
    if (!value.trim()) throw new Error('Name a model, or turn the provider off.');
    return value.trim();
  }

  function save(model: string | undefined): void {
    if (model) preferences.update({ imageModel: { connection: providerId, model } });
  }

  async function choose(id: string): Promise<void> {
    preferences.update({ imageModel: undefined });
    providerId = id;
    if (!provider) return;
    await suggest(provider);
    if (providerId === id && !$preferences.imageModel) save(suggestions[0]);
  }
</script>

<SettingsGroup
  title="Images"
  description="With an image model, the agent can draw. OpenAI, Gemini, OpenRouter and xAI have them."
>
  <div class="grid grid-cols-2 gap-2 phone:grid-cols-1">
    <Select
      label="Image provider"
      options={[{ value: '', label: 'Off' }, ...able.map(({ id, name }) => ({ value: id, label: name }))]}
      value={providerId}
      onchange={(id) => asAction(() => choose(id))}
    />
    {#if provider}
      <SettingField
        label="Image model"
        list={listId}
        spellcheck="false"
        value={$preferences.imageModel?.model}
        onfocus={() => suggest(provider)}
        {parse}
        onchange={save}
      />
      <datalist id={listId}>
        {#each suggestions as model (model)}<option value={model}></option>{/each}
      </datalist>
    {/if}
  </div>
</SettingsGroup>
