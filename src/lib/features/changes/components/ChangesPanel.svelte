<script lang="ts">
  import { viewOf, type PanelProps } from '$lib/ui/state/view.svelte';
  import AllChanges from './AllChanges.svelte';

  const { session, onclose, reply }: PanelProps & { reply?: string } = $props();
</script>

<AllChanges workspace={session.workspace} view={viewOf(session)} {reply} {onclose} />
