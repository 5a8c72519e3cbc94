<!-- @component The fields that name a repository on a host. That for a token appears once it would help. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import Notice from '$lib/ui/kit/Notice.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { savedHosts, saveGiteaServer, type SavedHost } from '$lib/workspace/checkout/host-access';
  import { siteOf } from '$lib/workspace/checkout/remote-address';
  import { hostOfText, tokenMayHelp } from '../../open-remote';
  import type { Opening } from './opening.svelte';

  const { opening, onenter }: { opening: Opening; onenter: () => void } = $props();
  const { form, job, app } = $derived(opening);

  let hosts = $state.raw<SavedHost[]>([]);
  let wantsToken = $state(false);
  const { host, isBare, unsaved } = $derived(hostOfText(form.address, hosts, form.host));
  const hostAddress = $derived(host?.address);
  const plain = { autocapitalize: 'off', spellcheck: false } as const;
  const nameOf = (of: SavedHost): string => siteOf(of).replace(/^https?:\/\//, '');

  async function loadHosts(): Promise<void> {
    const saved = await savedHosts(app.store);
    hosts = saved;
    form.host ||= (saved.find(({ token }) => token) ?? saved[0]).address;
  }

  async function addServer(address: string): Promise<void> {
    form.host = (await saveGiteaServer(app.store, { address })).address;
    job.cancel();
    await loadHosts();
  }

  void attempt(loadHosts);
  $effect(() => {
    if ((job.error && tokenMayHelp(job.cause)) || (opening.waitsUntil && opening.lacksToken))
      wantsToken = true;
  });
  // A token that was typed for one host must not go to another.
  $effect(() => {
    if (hostAddress) return () => (form.token = '');
  });
</script>

<TextField
  label="Repository"
  placeholder="owner/name, or its address"
  readonly={job.busy}
  bind:value={form.address}
  {onenter}
  {...plain}
/>
{#if unsaved}
  <Notice>
    {new URL(unsaved).host} is not among your hosts. Easel works with GitHub and Gitea.
    {#snippet actions()}
      <Button size="sm" onclick={() => attempt(() => addServer(unsaved))}>Add as a Gitea server</Button>
    {/snippet}
  </Notice>
{:else if isBare && hosts.length > 1}
  <Select
    label="Host"
    options={hosts.map((each) => ({ value: each.address, label: nameOf(each) }))}
    disabled={job.busy}
    bind:value={form.host}
  />
{/if}
<TextField
  label="Branch, tag or commit"
  placeholder="The default branch"
  readonly={job.busy}
  bind:value={form.ref}
  {onenter}
  {...plain}
/>
{#if host && wantsToken}
  <TextField
    label="Token"
    type="password"
    hint="{host.token
      ? 'It replaces the saved one. '
      : ''}It is kept on this device, and sent only to {nameOf(host)}."
    bind:value={form.token}
    {onenter}
    {...plain}
  />
{:else if host && !host.token}
  <p class="text-xs text-muted">
    A public repository needs no token.
    <button type="button" class="link touch:min-h-11" onclick={() => (wantsToken = true)}>Add a token</button>
  </p>
{/if}
