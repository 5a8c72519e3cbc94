<script lang="ts">
  import Switch from '$lib/ui/kit/fields/Switch.svelte';
  import type { Session } from '$lib/workspace/session';

  const { session }: { session: Session } = $props();

  const { meta } = $derived(session.conversation);
</script>

<Switch
  label="Auto-complete tasks when the model goes quiet"
  hint="Completes the open task when the model stops right after a tool call."
  checked={$meta.autoComplete ?? false}
  onchange={(autoComplete) => meta.update({ autoComplete })}
/>
