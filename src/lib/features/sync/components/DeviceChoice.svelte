<!-- @component Which device runs an automation. It shows nothing until there is another. -->
<script lang="ts">
  import type { Sync } from '$lib/sync/sync';
  import Select from '$lib/ui/kit/fields/Select.svelte';

  let { sync, value = $bindable() }: { sync: Sync; value: string } = $props();

  const { view } = $derived(sync);
  const known = $derived([
    { value: sync.host.store.deviceId, label: `${sync.config.name} (this device)` },
    ...$view.devices.map(({ id, name }) => ({ value: id, label: name })),
  ]);
  const options = $derived(
    known.some((device) => device.value === value)
      ? known
      : [...known, { value, label: 'A device that is no longer paired' }],
  );
</script>

{#if options.length > 1}<Select label="Runs on" {options} bind:value />{/if}
