<!-- @component The part of Chat Settings that is about long work. -->
<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import Switch from '$lib/ui/kit/fields/Switch.svelte';
  import ModelPicker from '$lib/ui/models/ModelPicker.svelte';
  import type { Session } from '$lib/workspace/session';

  const { session }: { session: Session } = $props();

  const { meta } = $derived(session.conversation);
</script>

<section>
  <Switch
    label="Auto-complete tasks when the model goes quiet"
    hint="Completes the open task when the model stops right after a tool call."
    checked={$meta.autoComplete ?? false}
    onchange={(autoComplete) => meta.update({ autoComplete })}
  />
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
</section>
