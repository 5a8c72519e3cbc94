<!-- @component The diff of one change that a tool call made, opened from its line in the chat. -->
<script lang="ts">
  import Undo from '@lucide/svelte/icons/undo-2';
  import type { FileChange } from '$lib/domain/files';
  import Button from '../kit/Button.svelte';
  import { attempt } from '../kit/toast';
  import { undoOrAsk } from '../transcript/undo/undo-questions';
  import Diff from './Diff.svelte';
  import type { OpenFile } from './open-file.svelte';

  const { open, change }: { open: OpenFile; change: FileChange } = $props();

  function undo(): Promise<void> {
    const undoing = undoOrAsk(open.view.session, [change]);
    open.resume();
    return undoing;
  }
</script>

<Diff {open} before={change.before} after={change.hash}>
  <span class="font-medium">Changes in revision {change.revision}</span>
  {#snippet actions()}
    <Button size="sm" icon={Undo} onclick={() => attempt(undo)}>Undo</Button>
    <Button size="sm" onclick={() => open.resume()}>Done</Button>
  {/snippet}
</Diff>
