<script lang="ts">
  import type { Profile } from '$lib/domain/profiles';
  import Select from '../kit/fields/Select.svelte';
  import { getApp } from '../state/app-context';

  interface Props {
    /** A profile's id. */
    value: string;
    onchange: (profile: Profile) => void;
    label?: string;
    hint?: string;
  }

  const { value, onchange, label = 'Agent profile', hint }: Props = $props();
  const { profiles } = getApp().settings;

  function choose(id: string): void {
    const profile = profiles.get(id);
    if (profile) onchange(profile);
  }
</script>

<Select
  {label}
  {hint}
  {value}
  options={$profiles.map(({ id, name }) => ({ value: id, label: name }))}
  onchange={choose}
/>
