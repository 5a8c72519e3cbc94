<!-- @component A server's state and tools, and which of them run without asking. -->
<script lang="ts">
  import { onDestroy, onMount } from 'svelte';
  import type { Server } from '$lib/domain/plugins';
  import Button from '$lib/ui/kit/Button.svelte';
  import Switch from '$lib/ui/kit/fields/Switch.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { Grants } from '../grants';
  import { askToRemove, checkServer } from './server-actions';
  import { signIn } from './sign-in';

  const { server, onedit, onclose }: { server: Server; onedit: () => void; onclose: () => void } = $props();
  const app = getApp();
  const job = new Job();
  const grants = $derived(new Grants(app.store, server));
  let trusted = $state.raw<string[]>([]);

  const check = (): Promise<void> => job.run((signal) => checkServer(app, server, signal));

  onMount(() => {
    void attempt(async () => (trusted = (await grants.read()).trusted ?? []));
    void check();
  });
  onDestroy(() => job.cancel());
</script>

<Dialog title={server.name} description={server.url} {onclose}>
  {#if job.error}
    <Notice kind="error" class="mb-3">
      {job.error}
      {#snippet actions()}
        {#if server.auth === 'oauth'}
          <Button size="sm" onclick={() => job.run((signal) => signIn(app, server, signal))}>Sign in</Button>
        {/if}
        <Button size="sm" onclick={check}>Try again</Button>
      {/snippet}
    </Notice>
  {/if}
  <div class="flex h-7 items-center justify-between gap-2 border-b text-xs text-muted">
    <p role="status" class="flex items-center gap-1.5">
      {#if job.busy}
        <Spinner />Connecting…
      {:else if job.error}
        Not connected
      {:else}
        <span class="size-1.5 rounded-full bg-accent"></span>Connected
      {/if}
    </p>
    {#if server.tools.length > 0}<p>Run without asking</p>{/if}
  </div>
  <ul aria-label="Tools" class="divide-y">
    {#each server.tools as { name, title, description }, index (index)}
      <li class="flex items-center gap-4 py-2">
        <div class="min-w-0 grow wrap-anywhere">
          <p class="font-medium">{title ?? name}</p>
          <p class="text-xs text-muted">{description}</p>
        </div>
        <Switch
          label="Trust {title ?? name}"
          hideLabel
          checked={trusted.includes(name)}
          onchange={(isTrusted) => attempt(() => grants.trust(name, isTrusted))}
        />
      </li>
    {:else}
      <li class="py-6 text-center text-muted">No tools are listed.</li>
    {/each}
  </ul>
  {#snippet footer()}
    <Button
      variant="ghost"
      class="me-auto text-danger!"
      onclick={() => attempt(() => askToRemove(app, server))}
    >
      Remove
    </Button>
    <Button onclick={onedit}>Edit</Button>
    <Button variant="primary" onclick={onclose}>Done</Button>
  {/snippet}
</Dialog>
