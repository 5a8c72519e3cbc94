<!-- @component A saved Gitea server, with a check of whether it answers this page. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { checkServer } from '$lib/git-hosts/gitea/repository-api';
  import Button from '$lib/ui/kit/Button.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { confirm } from '$lib/ui/kit/overlays/ask';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { removeGiteaServer, type Server } from '$lib/workspace/checkout/host-access';
  import { siteOf } from '$lib/workspace/checkout/remote-address';

  interface Props {
    server: Server;
    checkNow: boolean;
    onremove: () => Promise<void>;
  }

  const { server, checkNow, onremove }: Props = $props();
  const { store } = getApp();
  const job = new Job();
  const site = $derived(siteOf({ host: 'gitea', address: server.address }));
  let version = $state<string>();

  function check(): Promise<void> {
    version = undefined;
    return job.run(async () => (version = await checkServer(server)));
  }

  async function remove(): Promise<void> {
    const message = `Its token is forgotten. Files that came from ${site} stay, but cannot be updated or committed.`;
    if (!(await confirm({ title: 'Remove this server?', message, action: 'Remove', danger: true }))) return;
    await removeGiteaServer(store, server.address);
    await onremove();
  }

  $effect(() => {
    if (checkNow) void untrack(check);
  });
</script>

<li class="space-y-2 p-3">
  <div class="flex items-center gap-2">
    <div class="min-w-0 flex-1">
      <p class="font-medium wrap-anywhere">{site}</p>
      <p class="text-xs text-muted" aria-live="polite">
        {server.token ? 'With a token' : 'Without a token'}{version ? ` · Gitea ${version} answers` : ''}
      </p>
    </div>
    <Button aria-label="Check {site}" busy={job.busy} onclick={check}>Check</Button>
    <Button aria-label="Remove {site}" onclick={() => attempt(remove)}>Remove</Button>
  </div>
  {#if job.error}<Notice kind="error">{job.error}</Notice>{/if}
</li>
