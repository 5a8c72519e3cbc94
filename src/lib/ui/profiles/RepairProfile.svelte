<!-- @component Buttons that repair a profile whose model's provider was removed. -->
<script lang="ts">
  import type { Profile } from '$lib/domain/profiles';
  import Button from '../kit/Button.svelte';
  import { getApp } from '../state/app-context';

  const { profile, onrepaired }: { profile: Profile; onrepaired?: () => void } = $props();
  const { profiles, preferences } = getApp().settings;

  function useDefault(): void {
    profiles.put({ ...profile, model: undefined });
    onrepaired?.();
  }
</script>

{#if $preferences.defaultModel}
  <Button size="sm" onclick={useDefault}>Use {$preferences.defaultModel.model}</Button>
{/if}
<Button size="sm" href="#/settings/profiles">Manage profiles</Button>
