<!-- @component A server's row. An enabled server is checked here, so that a fault shows before the agent runs into it. -->
<script lang="ts">
  import Plug from '@lucide/svelte/icons/plug';
  import { untrack } from 'svelte';
  import type { Server } from '$lib/domain/plugins';
  import { lostSecretMessage } from '$lib/domain/secrets/address-secrets';
  import { isRedacted } from '$lib/domain/secrets/redaction';
  import { formatCount } from '$lib/ui/kit/format';
  import { Job } from '$lib/ui/kit/job.svelte';
  import type { PluginChoice } from '$lib/ui/profiles/plugin-choice';
  import PluginRow from '$lib/ui/profiles/PluginRow.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { checkServer } from './server-actions';

  interface Props {
    server: Server;
    choice?: PluginChoice;
    /** True while the server's dialog is open. The dialog then checks the server, so the row does not. */
    isOpen: boolean;
    onopen: () => void;
  }

  const { server, choice, isOpen, onopen }: Props = $props();
  const app = getApp();
  const check = new Job();
  const isWatched = $derived(!isOpen && choice?.has(server.id));

  $effect(() => {
    if (isWatched) untrack(() => void check.run((signal) => checkServer(app, server, signal)));
    return () => check.cancel();
  });
</script>

<PluginRow
  plugin={server}
  icon={Plug}
  detail="{formatCount(server.tools.length, 'tool')} · {new URL(server.url).host}"
  busy={check.busy}
  error={isRedacted(server.url) ? lostSecretMessage(server.name, 'server') : check.error}
  {choice}
  {onopen}
/>
