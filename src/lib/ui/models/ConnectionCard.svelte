<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import Pencil from '@lucide/svelte/icons/pencil';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { messageOf } from '$lib/base/errors';
  import type { Connection } from '$lib/domain/models';
  import { lostSecretMessage } from '$lib/domain/secrets/address-secrets';
  import { isRedacted } from '$lib/domain/secrets/redaction';
  import { baseUrlOf } from '$lib/models/address';
  import { watchQuery } from '$lib/store/watch';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import { confirm, promptText } from '../kit/overlays/ask';
  import Menu from '../kit/overlays/Menu.svelte';
  import { attempt, toast } from '../kit/toast';
  import { getApp } from '../state/app-context';
  import KeyDialog from './KeyDialog.svelte';

  const { connection }: { connection: Connection } = $props();
  const { connections } = getApp();

  /** A key's last characters are shown only if it is at least this long. They would reveal too much of a shorter one. */
  const RECOGNISABLE = 16;

  let keyNote = $state<string>();
  let editingKey = $state(false);

  $effect(() => {
    const shown = connection;
    // Another tab may change the key.
    return watchQuery(() => connections.keyOf(shown), describeKey);
  });

  async function describeKey(): Promise<void> {
    const key = await connections.keyOf(connection);
    const scope = connections.isKeyTabOnly(connection.id) ? ', this tab only' : '';
    keyNote = key && `Key ••••${key.length >= RECOGNISABLE ? key.slice(-4) : ''}${scope}`;
  }

  async function removeKey(): Promise<void> {
    await connections.removeKey(connection.id);
    await describeKey();
  }

  async function refresh(): Promise<void> {
    await connections.refresh(connection);
    toast(`${connection.name} has ${formatCount(connection.models.length, 'model')}.`);
  }

  async function rename(): Promise<void> {
    const name = await promptText({
      title: 'Rename provider',
      label: 'Name',
      action: 'Rename',
      value: connection.name,
    });
    if (name) await connections.save({ ...connection, name });
  }

  function faultIn(address: string): string | undefined {
    if (isRedacted(address)) return 'Put the secret back where it says (key removed).';
    try {
      baseUrlOf(address);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  async function enterAddress(): Promise<void> {
    const address = await promptText({
      title: `Address of ${connection.name}`,
      label: 'Address',
      action: 'Save',
      value: connection.baseUrl,
      validate: faultIn,
    });
    if (address) await connections.save({ ...connection, baseUrl: baseUrlOf(address) });
  }

  async function remove(): Promise<void> {
    const message =
      'Its key is deleted from this device. Conversations that used it stay, and need another model to go on.';
    if (await confirm({ title: `Remove ${connection.name}?`, message, action: 'Remove', danger: true })) {
      await connections.remove(connection.id);
    }
  }
</script>

<li class="flex items-center gap-2 p-3">
  <div class="min-w-0 grow">
    <p class="truncate font-medium">{connection.name}</p>
    <p class="text-xs wrap-anywhere text-muted">
      {formatCount(connection.models.length, 'model')}
      {#if connection.baseUrl}· {keyNote ?? 'No key'} · {connection.baseUrl}{/if}
    </p>
    {#if isRedacted(connection.baseUrl)}
      <p class="text-xs text-danger">{lostSecretMessage(connection.name, 'connection')}</p>
      <Button size="sm" class="mt-2" onclick={() => attempt(enterAddress)}>Enter address</Button>
    {/if}
  </div>
  {#if connection.preset === 'device'}
    <Button href="#/connect?preset=device">Manage</Button>
  {:else}
    <Menu
      label="Options for {connection.name}"
      align="end"
      items={[
        { label: 'Refresh models', icon: RefreshCw, onselect: refresh },
        { label: 'Rename', icon: Pencil, onselect: rename },
        { label: keyNote ? 'Change key' : 'Add key', icon: KeyRound, onselect: () => (editingKey = true) },
        { separator: true },
        Boolean(keyNote) && { label: 'Remove key', icon: KeyRound, danger: true, onselect: removeKey },
        { label: 'Remove provider', icon: Trash, danger: true, onselect: remove },
      ]}
    />
  {/if}
  {#if editingKey}<KeyDialog {connection} onclose={() => (editingKey = false)} />{/if}
</li>
