<script lang="ts">
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import type { NewPassphrase } from './new-passphrase.svelte';

  const { passphrase, onsubmit }: { passphrase: NewPassphrase; onsubmit: () => unknown } = $props();
  let repeat = $state<HTMLInputElement>();
</script>

<TextField
  label="Passphrase"
  hint="Optional. It encrypts the backup, and cannot be recovered if you forget it."
  type="password"
  autocomplete="new-password"
  data-unsaved={passphrase.text ? '' : undefined}
  bind:value={() => passphrase.text, (text) => passphrase.type({ text })}
  onenter={() => (passphrase.text && !passphrase.repeated ? repeat?.focus() : onsubmit())}
/>
{#if passphrase.text}
  <TextField
    label="Repeat it"
    type="password"
    autocomplete="new-password"
    error={passphrase.error}
    bind:value={() => passphrase.repeated, (repeated) => passphrase.type({ repeated })}
    bind:element={repeat}
    onenter={onsubmit}
  />
{/if}
