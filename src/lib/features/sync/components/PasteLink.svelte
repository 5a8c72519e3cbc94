<script lang="ts">
  import { tick } from 'svelte';
  import { goto } from '$app/navigation';
  import { messageOf } from '$lib/base/errors';
  import { pairingLink, readPairingLink } from '$lib/sync/pairing/pairing-link';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';

  const { title }: { title: string } = $props();

  let link = $state('');
  let linkError = $state<string>();

  async function pair(): Promise<void> {
    try {
      const address = pairingLink(location.href, readPairingLink(link));
      link = '';
      await tick();
      await goto(address);
    } catch (error) {
      linkError = messageOf(error);
    }
  }
</script>

<SettingsGroup
  {title}
  description="Choose “Pair a device” on the other device, then scan its code or paste its link here."
>
  <TextField
    label="Pairing link"
    autocapitalize="off"
    spellcheck="false"
    error={linkError}
    data-unsaved={link ? '' : undefined}
    bind:value={link}
    oninput={() => (linkError = undefined)}
    onenter={pair}
  />
  <Button disabled={!link.trim()} onclick={pair}>Continue</Button>
</SettingsGroup>
