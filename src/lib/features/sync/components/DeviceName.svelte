<!-- @component This device's name. It is stored as it is typed, and the other devices are told once it is whole. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { storeConfig } from '$lib/sync/setup';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { getApp } from '$lib/ui/state/app-context';
  import { NAME_LENGTH, suggestName } from './device-name';

  const { name }: { name: string } = $props();
  const { sync } = getApp();

  let changed = false;

  function store(typed: string): void {
    changed = true;
    void attempt(() => storeConfig(sync, { name: typed.trim() || suggestName() }));
  }

  function announce(): void {
    if (changed) void sync.restart();
    changed = false;
  }

  onDestroy(announce);
</script>

<TextField
  label="Name"
  maxlength={NAME_LENGTH}
  value={name}
  oninput={(event) => store(event.currentTarget.value)}
  onchange={announce}
/>
