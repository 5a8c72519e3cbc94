<script lang="ts">
  import Globe from '@lucide/svelte/icons/globe';
  import GlobeOff from '@lucide/svelte/icons/globe-off';
  import Button from '$lib/ui/kit/Button.svelte';
  import { getApp } from '$lib/ui/state/app-context';

  const { compact = false }: { compact?: boolean } = $props();
  const { preferences } = getApp().settings;
</script>

<Button
  variant="ghost"
  size="sm"
  class="text-xs"
  role="switch"
  aria-label="Network"
  aria-checked={$preferences.scriptNetwork}
  title="Whether scripts can reach the network"
  icon={$preferences.scriptNetwork ? Globe : GlobeOff}
  onclick={() => preferences.update({ scriptNetwork: !$preferences.scriptNetwork })}
>
  <span class={[compact && '@max-lg:hidden']}>Network {$preferences.scriptNetwork ? 'on' : 'off'}</span>
</Button>
