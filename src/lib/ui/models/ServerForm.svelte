<script lang="ts">
  import LogIn from '@lucide/svelte/icons/log-in';
  import { originAdvice } from '$lib/models/presets';
  import Button from '../kit/Button.svelte';
  import Checkbox from '../kit/fields/Checkbox.svelte';
  import Select from '../kit/fields/Select.svelte';
  import TextField from '../kit/fields/TextField.svelte';
  import { formatCount } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import type { ConnectForm } from './connect-form.svelte';

  const { form }: { form: ConnectForm } = $props();
  const { preset } = $derived(form);

  const choices = $derived([
    ...(form.listed?.some(({ id }) => id === form.model)
      ? []
      : [{ value: form.model, label: form.model || 'Choose for me' }]),
    ...(form.listed ?? []).map(({ id, name }) => ({ value: id, label: name ?? id })),
  ]);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void form.connect();
  }
</script>

<form
  class="flex flex-col gap-4 border-t pt-6"
  onsubmit={submit}
  data-unsaved={form.changed && form.busy !== 'sign-in' ? 'kept' : undefined}
>
  {#if preset.dialect?.router}
    <div class="flex flex-wrap items-center gap-3">
      <Button icon={LogIn} busy={form.busy === 'sign-in'} onclick={() => form.signIn()}>
        Sign in with OpenRouter
      </Button>
      <span class="text-muted">or paste a key below</span>
    </div>
  {/if}

  <TextField
    label="Address"
    hint={originAdvice(preset)}
    placeholder="http://localhost:8080/v1"
    inputmode="url"
    autocapitalize="off"
    spellcheck="false"
    bind:value={form.address}
    oninput={() => (form.listed = undefined)}
  />
  {#if form.elsewhere}
    <Notice kind="warning">
      This is not {preset.name}’s own address. Your key and messages will go to it.
    </Notice>
  {/if}

  <div>
    <TextField
      label="API key"
      type="password"
      placeholder={preset.keyPage ? 'Paste your key' : 'Optional'}
      hint="It stays in this browser, and goes only to the address above."
      bind:value={form.key}
    />
    <div class="mt-1 flex items-center justify-between gap-3">
      <Checkbox label="Keep the key for this tab only" bind:checked={form.tabOnly} />
      {#if preset.keyPage}
        <a
          class="inline-flex items-center link touch:min-h-11"
          href={preset.keyPage}
          target="_blank"
          rel="noreferrer"
        >
          Get a key
        </a>
      {/if}
    </div>
  </div>

  {#if form.listed?.length}
    <Select
      label="Model"
      hint="{formatCount(form.listed.length, 'model')} found."
      options={choices}
      bind:value={form.model}
    />
  {:else}
    <div class="flex items-end gap-2">
      <TextField
        label="Model"
        class="grow"
        placeholder={form.listed ? 'The server lists none' : (preset.model ?? 'The server’s first model')}
        autocapitalize="off"
        spellcheck="false"
        bind:value={form.model}
      />
      <Button busy={form.busy === 'list'} onclick={() => form.list()}>List models</Button>
    </div>
  {/if}

  {#if form.error}<Notice kind="error">{form.error}</Notice>{/if}

  <div class="flex gap-2">
    <Button type="submit" variant="primary" class="px-4" busy={form.busy === 'connect'}>Connect</Button>
    {#if form.busy}<Button variant="ghost" onclick={() => form.cancel()}>Cancel</Button>{/if}
  </div>
</form>
