<script lang="ts">
  import Checkbox from '$lib/ui/kit/fields/Checkbox.svelte';
  import { choiceOf } from '$lib/ui/profiles/plugin-choice';
  import { getApp } from '$lib/ui/state/app-context';

  const { value, onchange }: { value?: string[]; onchange: (plugins: string[]) => void } = $props();
  const { plugins } = getApp().settings;
  const choice = $derived(choiceOf(value, onchange));
</script>

<fieldset>
  <legend class="mb-1 font-medium">Plugins</legend>
  <div class="grid grid-cols-2 gap-x-4 wrap-anywhere">
    {#each $plugins as { id, name } (id)}
      <Checkbox label={name} checked={choice.has(id)} onchange={(isOn) => choice.set(id, isOn)} />
    {/each}
  </div>
</fieldset>
