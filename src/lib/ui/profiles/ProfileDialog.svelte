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

  let draft = $derived(profile);
  let error = $state<string>();
  let nameField = $state<HTMLInputElement>();

  function save(): void {
    const name = draft.name.trim();
    const isTaken = $profiles.some(
      (other) => other.id !== draft.id && other.name.toLowerCase() === name.toLowerCase(),
    );
    error = undefined;
    if (!name) error = 'Give the profile a name.';
    else if (isTaken) error = 'Another profile has this name.';
    else if (checkDialogFields(nameField)) {
      profiles.put({ ...draft, name }, profile);
      onclose();
    }
  }
</script>

<Dialog
  title={profiles.get(profile.id) ? 'Edit profile' : 'New profile'}
  unsaved={differs(draft, profile)}
  {onclose}
>
  <div class="space-y-4">
    <TextField
      label="Name"
      maxlength={40}
      {error}
      bind:element={nameField}
      value={draft.name}
      oninput={({ currentTarget }) => (draft = { ...draft, name: currentTarget.value })}
      onenter={save}
    />
    <AgentFields value={draft} onchange={(changes) => (draft = { ...draft, ...changes })} />
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" onclick={save}>Save</Button>
  {/snippet}
</Dialog>
