<script lang="ts">
  import { onMount } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { attempt, toast } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { GITHUB_API, readGitHubAccess, saveGitHubAccess, type GitHubAccess } from '../github-access';

  const { store } = getApp();

  let saved = $state.raw<GitHubAccess>();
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
  description="A child conversation can work on the text files of a GitHub repository: up to 500 files and 10 MB. Easel only reads, and the changes come back as a patch."
>
  {#if saved}
    <TextField
      label="Token (optional)"
      type="password"
      autocomplete="off"
      placeholder={kept ? 'A token is saved' : ''}
      hint="For private repositories. Read access to contents is enough. It stays on this device, and goes only to the address below."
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
