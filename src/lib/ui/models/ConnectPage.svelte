<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import Lazy from '../kit/Lazy.svelte';
  import PageHeader from '../page/PageHeader.svelte';
  import { getApp } from '../state/app-context';
  import { ConnectForm } from './connect-form.svelte';
  import PresetPicker from './PresetPicker.svelte';
  import ServerForm from './ServerForm.svelte';

  const { query }: { query: URLSearchParams } = $props();
  const form = new ConnectForm(
    getApp(),
    untrack(() => query),
  );

  onMount(() => {
    const code = query.get('code');
    if (code) void form.finishSignIn(code);
    return () => form.leave();
  });
</script>

<PageHeader title="Connect a model" />
<div class="min-h-0 grow overflow-y-auto px-4 pt-6 pb-10 phone:pt-1">
  <div class="mx-auto flex w-full max-w-xl flex-col gap-6">
    <PresetPicker value={form.preset} onchange={(preset) => form.choose(preset)} />
    {#if form.preset.protocol === 'device'}
      <Lazy load={() => import('./DeviceSetup.svelte')} />
    {:else}
      <ServerForm {form} />
    {/if}
  </div>
</div>
