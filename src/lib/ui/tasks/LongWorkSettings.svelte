<!-- @component The part of Chat Settings that is about long work. -->
<script lang="ts">
  import type { Session } from '$lib/workspace/session';
  import Switch from '../kit/Switch.svelte';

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
</section>
