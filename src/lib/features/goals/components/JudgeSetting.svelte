<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import ModelPicker from '$lib/ui/models/ModelPicker.svelte';
  import type { Session } from '$lib/workspace/session';

  const { session }: { session: Session } = $props();

  const { meta } = $derived(session.conversation);
</script>

<div class="space-y-1.5">
  <p class="font-medium">Judge for goals</p>
  <div class="flex flex-wrap gap-2">
    <ModelPicker
      field
      label="Judge for goals"
      placeholder="As in Settings"
      value={$meta.judge}
      onchange={(judge) => meta.update({ judge })}
    />
    {#if $meta.judge}
      <Button variant="ghost" onclick={() => meta.update({ judge: undefined })}>
        Use the one in Settings
      </Button>
    {/if}
  </div>
</div>
