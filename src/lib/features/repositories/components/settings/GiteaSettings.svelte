<script lang="ts">
  import { onMount } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import CopyButton from '$lib/ui/kit/CopyButton.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import SettingsGroup from '$lib/ui/page/SettingsGroup.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { readGiteaServers, saveGiteaServer, type Server } from '$lib/workspace/checkout/host-access';
  import GiteaServer from './GiteaServer.svelte';

  const { store } = getApp();
  const corsSettings = `[cors]\nENABLED = true\nALLOW_DOMAIN = ${location.origin}`;

  let servers = $state.raw<Server[]>([]);
  let address = $state('');
  let token = $state('');
  /** The address that was saved last. Only that server is called, to check it. */
  let justSaved = $state<string>();

  async function refresh(): Promise<void> {
    servers = await readGiteaServers(store);
  }

  function save(): Promise<void> {
    return attempt(async () => {
      justSaved = undefined;
      const saved = await saveGiteaServer(store, { address, token });
      [address, token] = ['', ''];
      await refresh();
      justSaved = saved.address;
    });
  }

  onMount(() => void attempt(refresh));
</script>

<SettingsGroup title="Gitea servers" description="Easel calls only the servers that are saved here.">
  {#if servers.length > 0}
    <ul aria-label="Gitea servers" class="divide-y rounded-xl border">
      {#each servers as server (server.address)}
        <GiteaServer {server} checkNow={server.address === justSaved} onremove={refresh} />
      {/each}
    </ul>
  {/if}
  <TextField
    label="Server address"
    placeholder="https://git.example.com"
    hint="To replace a saved server’s token, enter its address again."
    data-unsaved={address ? '' : undefined}
    bind:value={address}
    onenter={save}
  />
  <TextField
    label="Token (optional)"
    type="password"
    autocomplete="off"
    hint="Make one in Gitea under Settings › Applications. It needs only “repository”: Read to open private repositories, or Read and Write to commit and open pull requests. It stays on this device, and goes only to this server."
    data-unsaved={token ? '' : undefined}
    bind:value={token}
    onenter={save}
  />
  <Button variant="primary" onclick={save}>Save</Button>
</SettingsGroup>

<SettingsGroup
  title="Let this page in"
  description="Gitea answers other sites only once its administrator has put these lines in app.ini and restarted it."
>
  <div class="flex items-start gap-2 rounded-xl border bg-side p-3">
    <pre class="min-w-0 flex-1 font-mono text-xs wrap-anywhere whitespace-pre-wrap">{corsSettings}</pre>
    <CopyButton text={corsSettings} />
  </div>
</SettingsGroup>
