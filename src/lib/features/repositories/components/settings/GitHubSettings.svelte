<script lang="ts">
  import { onMount } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { readGitHubAccess, saveGitHubAccess, type Server } from '$lib/workspace/checkout/host-access';
  import { GITHUB_API } from '$lib/workspace/checkout/remote-address';

  const { store } = getApp();

  let saved = $state.raw<Server>();
  let address = $derived(saved?.address ?? '');
  let token = $state('');
  /** The saved token is kept only while the address is unchanged, so that it never goes to another server. */
  const kept = $derived(address === saved?.address ? saved.token : undefined);

  function save(next: string | undefined): Promise<void> {
    return attempt(async () => {
      await saveGitHubAccess(store, { address, token: next });
      saved = await readGitHubAccess(store);
      token = '';
      toast(saved.token ? 'Saved, with a token.' : 'Saved, without a token.');
    });
  }

  onMount(() => void attempt(async () => (saved = await readGitHubAccess(store))));
</script>

<SettingsGroup
  title="Repositories"
  description="Public repositories open without a token. With one, you can also open private ones, commit to a new branch and open a pull request."
>
  {#if saved}
    <TextField
      label="Token (optional)"
      type="password"
      autocomplete="off"
      placeholder={kept ? 'A token is saved' : ''}
      hint="A fine-grained token needs read access to Contents. To commit, it needs write access to Contents and Pull requests, and to Workflows if you change those. It stays on this device, and goes only to the address below."
      data-unsaved={token ? '' : undefined}
      bind:value={token}
      onenter={() => save(token || kept)}
    />
    <TextField
      label="API address"
      placeholder={GITHUB_API}
      hint="Change it for GitHub Enterprise."
      data-unsaved={address === saved.address ? undefined : ''}
      bind:value={address}
      onenter={() => save(token || kept)}
    />
    <div class="flex gap-2">
      <Button variant="primary" onclick={() => save(token || kept)}>Save</Button>
      {#if kept}<Button onclick={() => save(undefined)}>Remove the token</Button>{/if}
    </div>
  {/if}
</SettingsGroup>
