<script lang="ts">
  import { profileOf } from '$lib/agent/model-choice';
  import { writeInCanvas } from '$lib/features/skills/components/skill-actions';
  import Button from '$lib/ui/kit/Button.svelte';
  import Drawer from '$lib/ui/kit/overlays/Drawer.svelte';
  import { choiceIn } from '$lib/ui/profiles/conversation-plugins';
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import PluginGroups from './PluginGroups.svelte';

  const { session, onclose }: PanelProps = $props();

  const view = $derived(viewOf(session));
  const profile = $derived(profileOf(view.meta, view.settings));
</script>

<Drawer title="Plugins" {onclose}>
  <div class="grow px-4 pt-4">
    <PluginGroups choice={choiceIn(view)} onwrite={(pack) => writeInCanvas(view, pack)} />
  </div>
  <div class="flex min-h-12 shrink-0 items-center gap-2 border-t py-1 ps-4 pe-2">
    {#if view.meta.plugins}
      <p class="grow text-xs text-muted">Chosen for this conversation.</p>
      <Button variant="ghost" onclick={() => session.conversation.meta.update({ plugins: undefined })}>
        Reset to the profile
      </Button>
    {:else}
      <p class="text-xs text-muted">As in the {profile.name} profile. Switches apply to this conversation.</p>
    {/if}
  </div>
</Drawer>
