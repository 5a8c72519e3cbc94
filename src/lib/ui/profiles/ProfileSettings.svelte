<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { profileOf } from '$lib/agent/model-choice';
  import { newId } from '$lib/base/ids';
  import type { Profile } from '$lib/domain/profiles';
  import Button from '../kit/Button.svelte';
  import Chip from '../kit/Chip.svelte';
  import TextArea from '../kit/fields/TextArea.svelte';
  import { confirm } from '../kit/overlays/ask';
  import Menu from '../kit/overlays/Menu.svelte';
  import type { MenuItem } from '../kit/types';
  import SettingsGroup from '../page/SettingsGroup.svelte';
  import { getApp } from '../state/app-context';
  import ProfileDialog from './ProfileDialog.svelte';

  const { preferences, profiles, live } = getApp().settings;

  let editing = $state.raw<Profile>();
  const defaultId = $derived(profileOf({}, $live).id);

  async function remove({ id, name }: Profile, action: 'Delete' | 'Reset'): Promise<void> {
    const message =
      action === 'Delete'
        ? 'Conversations that use it keep their model, and take everything else from the General profile.'
        : 'Your changes to it will be lost.';
    if (await confirm({ title: `${action} “${name}”?`, message, action, danger: true })) profiles.delete(id);
  }

  function actionsOf(profile: Profile): MenuItem[] {
    const { id, name } = profile;
    const origin = profiles.originOf(id);
    return [
      id !== defaultId && {
        label: 'Make default',
        onselect: () => preferences.update({ defaultProfile: id }),
      },
      { label: 'Duplicate', onselect: () => (editing = { ...profile, id: newId(), name: `${name} copy` }) },
      origin === 'edited' && { label: 'Reset', onselect: () => remove(profile, 'Reset') },
      origin === 'own' && { label: 'Delete', danger: true, onselect: () => remove(profile, 'Delete') },
    ];
  }

  function describe({ model, instructions, tools }: Profile): string {
    const about = instructions || (tools?.length === 0 ? 'No tools' : 'No instructions of its own');
    return model ? `${model.model} · ${about}` : about;
  }
</script>

<SettingsGroup title="Personal instructions" description="Every agent gets these, in every conversation.">
  <TextArea
    label="Personal instructions"
    hideLabel
    dir="auto"
    placeholder="Who you are, and how you like your answers"
    value={$preferences.instructions ?? ''}
    oninput={({ currentTarget }) => preferences.update({ instructions: currentTarget.value || undefined })}
  />
</SettingsGroup>

<SettingsGroup
  title="Agent profiles"
  description="A conversation selects a profile in Chat Settings, and can override any of it there."
>
  <ul class="divide-y rounded-xl border">
    {#each $profiles as profile (profile.id)}
      <li class="flex items-center gap-1 py-2 ps-3.5 pe-2">
        <div class="min-w-0 grow">
          <p class="flex items-center gap-2 font-medium">
            <span class="truncate" dir="auto">{profile.name}</span>
            {#if profile.id === defaultId}<Chip tone="accent">Default</Chip>{/if}
          </p>
          <p class="truncate text-xs text-muted">{describe(profile)}</p>
        </div>
        <Button variant="ghost" aria-label="Edit {profile.name}" onclick={() => (editing = profile)}>
          Edit
        </Button>
        <Menu label="More for {profile.name}" items={actionsOf(profile)} />
      </li>
    {/each}
  </ul>
  <Button icon={Plus} onclick={() => (editing = { id: newId(), name: '' })}>New profile</Button>
</SettingsGroup>

{#if editing}<ProfileDialog profile={editing} onclose={() => (editing = undefined)} />{/if}
