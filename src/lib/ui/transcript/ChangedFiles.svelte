<!-- @component When a conversation opens, lists the files that have changed since its last message. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { changesSinceLastMessage } from '$lib/workspace/changes-since-message';
  import type { Session } from '$lib/workspace/session';
  import Button from '../kit/Button.svelte';
  import { formatCount } from '../kit/format';
  import Notice from '../kit/Notice.svelte';
  import { viewOf } from '../state/view.svelte';

  const { session }: { session: Session } = $props();

  const MAX_LISTED = 12;
  const view = untrack(() => viewOf(session));
  const { path, inbox } = view.session.conversation;
  const tip = path.value.at(-1);
  const finding = tip && !view.run && inbox.value.length === 0 ? changesSinceLastMessage(view.session) : [];
  const { files } = view.session.workspace;
  let dismissed = $state(false);

  const hashes = $derived(new Map($files.map(({ id, revision }) => [id, revision.hash])));
</script>

{#await finding then found}
  {const changes = $derived(found.filter(({ id, before }) => (hashes.get(id) ?? null) !== before))}
  {#if changes.length > 0 && !dismissed && $path.at(-1) === tip}
    <Notice title="Files changed since the last message" class="my-2">
      <ul>
        {#each changes.slice(0, MAX_LISTED) as change (change.id)}
          <li>
            {#if change.hash}
              <button class="link text-start touch:min-h-11" onclick={() => view.showChange(change)}>
                {change.path}
              </button>
              {change.before ? 'was edited' : 'is new'}
            {:else}
              {change.path} was deleted
            {/if}
          </li>
        {/each}
        {#if changes.length > MAX_LISTED}<li>
            and {formatCount(changes.length - MAX_LISTED, 'more file')}
          </li>{/if}
      </ul>
      <p class="mt-1 text-muted">The agent is told with your next message.</p>
      {#snippet actions()}<Button size="sm" variant="ghost" onclick={() => (dismissed = true)}>
          Hide
        </Button>{/snippet}
    </Notice>
  {/if}
{/await}
