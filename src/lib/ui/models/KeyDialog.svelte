<script lang="ts">
  import { messageOf } from '$lib/base/errors';
  import type { Connection } from '$lib/domain/models';
  import { cleanKey } from '$lib/models/address';
  import { asAction } from '../kit/actions';
  import Button from '../kit/Button.svelte';
  import Checkbox from '../kit/fields/Checkbox.svelte';
  import TextField from '../kit/fields/TextField.svelte';
  import Dialog from '../kit/overlays/Dialog.svelte';
  import { getApp } from '../state/app-context';

  const { connection, onclose }: { connection: Connection; onclose(): void } = $props();
  const { connections } = getApp();

  let key = $state('');
  let tabOnly = $derived(connections.isKeyTabOnly(connection.id));
  let error = $state<string>();

  async function save(): Promise<void> {
    if (!key.trim()) return;
    try {
      await asAction(() => connections.save(connection, cleanKey(key), tabOnly));
      onclose();
    } catch (failure) {
      error = messageOf(failure);
    }
  }
</script>

<Dialog title="Key for {connection.name}" size="sm" unsaved={!!key.trim()} {onclose}>
  <TextField
    label="API key"
    type="password"
    hint="It goes only to {connection.baseUrl}."
    {error}
    bind:value={key}
    onenter={save}
  />
  <div class="mt-2"><Checkbox label="Keep the key for this tab only" bind:checked={tabOnly} /></div>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" disabled={!key.trim()} onclick={save}>Save</Button>
  {/snippet}
</Dialog>
