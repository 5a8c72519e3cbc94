<script lang="ts">
  import type { Profile } from '$lib/domain/profiles';
  import Button from '../kit/Button.svelte';
  import { differs } from '../kit/fields/differs';
  import TextField from '../kit/fields/TextField.svelte';
  import { checkDialogFields } from '../kit/fields/validity';
  import Dialog from '../kit/overlays/Dialog.svelte';
  import { getApp } from '../state/app-context';
  import AgentFields from './AgentFields.svelte';

  const { profile, onclose }: { profile: Profile; onclose: () => void } = $props();
  const { profiles } = getApp().settings;

  let edited = $derived(profile);
  let error = $state<string>();
  let nameField = $state<HTMLInputElement>();

  function save(): void {
    const name = edited.name.trim();
    const isTaken = $profiles.some(
      (other) => other.id !== edited.id && other.name.toLowerCase() === name.toLowerCase(),
    );
    error = undefined;
    if (!name) error = 'Give the profile a name.';
    else if (isTaken) error = 'Another profile has this name.';
    else if (checkDialogFields(nameField)) {
      profiles.put({ ...edited, name }, profile);
      onclose();
    }
  }
</script>

<Dialog
  title={profiles.get(profile.id) ? 'Edit profile' : 'New profile'}
  unsaved={differs(edited, profile)}
  {onclose}
>
  <div class="space-y-4">
    <TextField
      label="Name"
      maxlength={40}
      {error}
      bind:element={nameField}
      value={edited.name}
      oninput={({ currentTarget }) => (edited = { ...edited, name: currentTarget.value })}
      onenter={save}
    />
    <AgentFields value={edited} onchange={(changes) => (edited = { ...edited, ...changes })} />
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" onclick={save}>Save</Button>
  {/snippet}
</Dialog>
