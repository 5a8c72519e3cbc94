<!-- @component The files that a run changed, and what could not be saved as it left it. -->
<script lang="ts">
  import type { ConversationView } from '$lib/ui/state/view.svelte';
  import type { ConsoleState } from '$lib/workspace/scripts/consoles';

  interface Props extends Pick<ConsoleState, 'changes' | 'notes'> {
    conversation: ConversationView;
    /** Further files are only counted. */
    mostNamed?: number;
  }

  const { changes = [], notes = [], conversation, mostNamed = 100 }: Props = $props();
</script>

{#if changes.length > 0}
  <ul aria-label="Changed files" class="flex flex-wrap gap-x-4 text-muted">
    {#each changes.slice(0, mostNamed) as change, index (index)}
      <li class="min-w-0 wrap-anywhere">
        {#if change.hash === null}
          Deleted {change.path}
        {:else}
          {change.before === null ? 'Created' : 'Changed'}
          <button type="button" class="link touch:min-h-11" onclick={() => conversation.showFile(change.id)}>
            {change.path}
          </button>
        {/if}
      </li>
    {/each}
    {#if changes.length > mostNamed}<li>and {changes.length - mostNamed} more</li>{/if}
  </ul>
{/if}
{#each notes as note, index (index)}<p class="text-warning">{note}</p>{/each}
