<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { onMount } from 'svelte';
  import { newId } from '$lib/base/ids';
  import type { Server } from '$lib/domain/plugins';
  import Button from '$lib/ui/kit/Button.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import type { PluginChoice } from '$lib/ui/profiles/plugin-choice';
  import { getApp } from '$lib/ui/state/app-context';
  import ServerDialog from './ServerDialog.svelte';
  import ServerForm from './ServerForm.svelte';
  import ServerRow from './ServerRow.svelte';
  import { resumeSignIn } from './sign-in';

  const { choice }: { choice?: PluginChoice } = $props();
  const app = getApp();
  const { plugins } = app.settings;
  const returning = new Job();

  let openId = $state<string>();
  let editing = $state.raw<Server>();
  const servers = $derived($plugins.filter((plugin) => plugin.kind === 'server'));
  const open = $derived(servers.find(({ id }) => id === openId));

  onMount(() => void returning.run(async () => (openId = (await resumeSignIn(app))?.id)));

  function add(): void {
    editing = { kind: 'server', id: newId(), name: '', url: '', auth: 'none', tools: [] };
  }
</script>

{#if servers.length > 0}
  <ul aria-label="MCP servers" class="divide-y rounded-xl border">
    {#each servers as server (server.id)}
      <ServerRow {server} {choice} isOpen={server.id === openId} onopen={() => (openId = server.id)} />
    {/each}
  </ul>
{/if}
{#if returning.error}<Notice kind="error">{returning.error}</Notice>{/if}
<Button icon={Plus} busy={returning.busy} onclick={add}>Add a server</Button>

{#if editing}
  <ServerForm server={editing} onadd={(id) => choice?.set(id, true)} onclose={() => (editing = undefined)} />
{:else if open}
  <ServerDialog server={open} onedit={() => (editing = open)} onclose={() => (openId = undefined)} />
{/if}
