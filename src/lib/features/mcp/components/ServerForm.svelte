<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Server, ServerAuth } from '$lib/domain/plugins';
  import { asAction } from '$lib/ui/kit/actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import { differs } from '$lib/ui/kit/fields/differs';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import { getApp } from '$lib/ui/state/app-context';
  import { signIn } from './sign-in';

  const AUTHS: { value: ServerAuth; label: string }[] = [
    { value: 'none', label: 'None' },
    { value: 'token', label: 'Bearer token' },
    { value: 'oauth', label: 'OAuth' },
  ];

  const { server, onadd, onclose }: { server: Server; onadd: (id: string) => void; onclose: () => void } =
    $props();
  const app = getApp();
  const saving = new Job();

  const edited = $state(untrack(() => ({ ...server, clientId: server.clientId ?? '' })));
  let token = $state('');
  /** True once the server is saved, so that leaving the page to sign in does not warn of unsaved input. */
  let stored = $state(false);
  const unsaved = $derived(!stored && (!!token || differs<Server>(edited, server)));
  const isNew = $derived(!server.url);
  const needsSignIn = $derived(
    edited.auth === 'oauth' &&
      (server.auth !== 'oauth' || edited.url !== server.url || edited.clientId !== (server.clientId ?? '')),
  );

  onDestroy(() => saving.cancel());

  function save(): Promise<void> {
    return saving.run(async (signal) => {
      const { saveServer, parseServerUrl } = await import('../servers');
      const url = parseServerUrl(edited.url);
      const name = edited.name.trim() || new URL(url).hostname;
      const saved = {
        ...server,
        url,
        name,
        auth: edited.auth,
        clientId: edited.clientId.trim() || undefined,
      };
      await asAction(() => saveServer(app, saved, token, signal));
      stored = true;
      if (isNew) onadd(saved.id);
      if (needsSignIn) await signIn(app, saved, signal);
      onclose();
    });
  }
</script>

<Dialog title={isNew ? 'Add an MCP server' : 'Edit the server'} {unsaved} {onclose}>
  <div class="space-y-4">
    <TextField
      label="Address"
      type="url"
      placeholder="https://example.com/mcp"
      hint="A Streamable HTTP server that allows requests from this page (CORS)."
      bind:value={edited.url}
      onenter={save}
    />
    <TextField label="Name" placeholder="Optional" maxlength={40} bind:value={edited.name} onenter={save} />
    <div class="space-y-1.5">
      <p class="font-medium" aria-hidden="true">Authentication</p>
      <Segmented label="Authentication" options={AUTHS} bind:value={edited.auth} />
    </div>
    {#if edited.auth === 'token'}
      <TextField
        label="Token"
        type="password"
        placeholder={server.auth === 'token' ? 'Leave empty to keep the stored one' : ''}
        hint="It stays on this device, and goes only to this server."
        bind:value={token}
        onenter={save}
      />
    {:else if edited.auth === 'oauth'}
      <TextField
        label="Client ID"
        placeholder="Optional"
        hint="Only if the server makes you register an app. Its redirect address is {location.origin}{location.pathname}"
        bind:value={edited.clientId}
        onenter={save}
      />
    {/if}
    {#if saving.error}<Notice kind="error">{saving.error}</Notice>{/if}
  </div>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" busy={saving.busy} onclick={save}>
      {needsSignIn ? 'Sign in' : isNew ? 'Connect' : 'Save'}
    </Button>
  {/snippet}
</Dialog>
