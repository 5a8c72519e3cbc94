<!-- @component Links a branch back to the conversation that it came from. -->
<script lang="ts">
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import type { Session } from '$lib/workspace/session';
  import { viewOf } from '../state/view.svelte';

  const { session }: { session: Session } = $props();

  const view = $derived(viewOf(session));
  const rows = $derived(view.app.list.rows);
  const origin = $derived($rows?.find(({ id }) => id === view.meta.origin));
</script>

<p class="flex gap-1.5 border-b px-4 pb-2 text-xs text-muted">
  <GitBranch size={14} class="mt-px shrink-0" />
  <span class="min-w-0 wrap-anywhere">
    Branched from {#if origin}<a class="link" href="#/c/{origin.id}">{origin.title}</a>{:else}a conversation
      that is gone{/if}.
    {#if view.meta.project}The files under project/ are still shared with it.{/if}
  </span>
</p>
