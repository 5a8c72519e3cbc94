<!-- @component The files that a reply delivers, each as a card. A long list is folded. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { ReplyItem } from '$lib/domain/conversation/transcript';
  import { deliveredFiles } from '$lib/workspace/delivered-files';
  import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Slot from '../Slot.svelte';
  import { viewOf } from '../state/view.svelte';
  import FileCard from './FileCard.svelte';

  const { session, item }: { session: Session; item: ReplyItem } = $props();

  const SHOWN_AT_FIRST = 4;
  const SHOWN_PER_PRESS = 100;
  const view = $derived(viewOf(session));
  const kept = $derived(UnsavedChanges.of(session).kept);
  // Reading `view.files` makes this follow renames and deletions.
  const files = $derived(view.files.length > 0 ? deliveredFiles(session.workspace, item, $kept) : []);
  let limit = $state(SHOWN_AT_FIRST);
  const folded = $derived(files.length - limit);
</script>

{#if files.length > 0}
  <ul aria-label="Files of this reply" class="cards grid gap-2">
    {#each files.slice(0, limit) as delivered (delivered.file.id)}
      <FileCard {view} {...delivered} />
    {/each}
  </ul>
  {#if files.length > SHOWN_AT_FIRST}
    <Button
      size="sm"
      variant="ghost"
      icon={folded > 0 ? ChevronDown : undefined}
      class="self-start"
      onclick={() => (limit = folded > 0 ? limit + SHOWN_PER_PRESS : SHOWN_AT_FIRST)}
    >
      {folded > 0 ? formatCount(folded, 'more file') : 'Fewer files'}
    </Button>
  {/if}
{/if}
<Slot name="afterReplyFiles" props={{ session, item }} />

<style>
  .cards {
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
  }
</style>
