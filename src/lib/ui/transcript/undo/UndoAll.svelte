<!-- @component Undoes the changes of a reply that made several. It is offered for as long as that would change a file. -->
<script lang="ts">
  import Undo2 from '@lucide/svelte/icons/undo-2';
  import { resultsOf, type ReplyItem } from '$lib/domain/conversation/transcript';
  import { changesBy } from '$lib/workspace/reply-changes';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import type { Session } from '$lib/workspace/session';
  import { canUndo } from '$lib/workspace/undoable';
  import Button from '../../kit/Button.svelte';
  import { attempt } from '../../kit/toast';
  import { undoOrAsk } from './undo-questions';

  const { session, item }: { session: Session; item: ReplyItem } = $props();

  const files = $derived(session.workspace.files);
  const kept = $derived(UnsavedChanges.of(session).kept);
  const changes = $derived(changesBy(session.workspace, resultsOf(item), $kept));
  let isOffered = $state(false);
  let button: HTMLElement | undefined;

  function offer(can: boolean): void {
    // The keyboard's place must not go with the button.
    if (!can && button === document.activeElement) (button.previousElementSibling as HTMLElement).focus();
    isOffered = can;
  }

  $effect(() => {
    let isStale = false;
    if (changes.length > 1 && $files)
      void canUndo(session.workspace, changes).then((can) => isStale || offer(can));
    else isOffered = false;
    return () => (isStale = true);
  });
</script>

{#if isOffered}
  <Button
    {@attach (element: HTMLElement) => void (button = element)}
    variant="ghost"
    size="sm"
    icon={Undo2}
    onclick={() => attempt(() => undoOrAsk(session, changes))}
  >
    Undo all
  </Button>
{/if}
