<!-- @component The conversations of a project, or of none, each with its last request. Empty ones are left out. -->
<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import Trash from '@lucide/svelte/icons/trash';
  import { VList } from 'virtua/svelte';
  import EmptyState from '$lib/ui/kit/EmptyState.svelte';
  import { formatRelativeTime } from '$lib/ui/kit/format';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { attempt } from '$lib/ui/kit/toast';
  import { remove } from '$lib/ui/sidebar/organise';
  import { getApp } from '$lib/ui/state/app-context';

  const { project, current, onopen }: { project?: string; current?: string; onopen?: () => void } = $props();

  const app = getApp();
  const { rows } = app.list;
  const sessions = $derived(
    ($rows ?? []).filter((row) => row.project === project && row.lastRequest && !row.archived),
  );
</script>

{#if sessions.length === 0}
  <EmptyState icon={MessagesSquare} title="No conversations yet">
    One is listed here from its first message.
  </EmptyState>
{:else}
  <div class="min-h-0 grow basis-0">
    <VList data={sessions} getKey={({ id }) => id} class="px-2">
      {#snippet children(row)}
        <div
          class={['flex items-center gap-1 rounded-lg pe-1 hover:bg-hover', row.id === current && 'bg-hover']}
        >
          <a
            href="#/c/{row.id}"
            aria-current={row.id === current ? 'page' : undefined}
            class="min-w-0 grow rounded-lg p-2 -outline-offset-2"
            onclick={onopen}
          >
            <span class="flex items-baseline gap-2">
              <span class="grow truncate font-medium" dir="auto">{row.title}</span>
              <span class="shrink-0 text-xs text-muted">{formatRelativeTime(row.updatedAt)}</span>
            </span>
            <span class="line-clamp-2 wrap-anywhere text-muted" dir="auto">{row.lastRequest}</span>
          </a>
          <IconButton
            icon={Trash}
            label="Delete {row.title}"
            size="sm"
            onclick={() => attempt(() => remove(app, [row]))}
          />
        </div>
      {/snippet}
    </VList>
  </div>
{/if}
