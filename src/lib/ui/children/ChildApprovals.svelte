<!-- @component What this conversation's children, and theirs, are waiting to have approved. -->
<script lang="ts">
  import type { ConversationRow } from '$lib/domain/conversation';
  import type { Session } from '$lib/workspace/session';
  import { getApp } from '../app-context';
  import ApprovalCard from '../console/ApprovalCard.svelte';

  const { session }: { session: Session } = $props();

  const app = getApp();
  const { rows } = app.list;
  const { states } = app.runs;

  const descendants = $derived.by(() => {
    const childrenOf = (id: string): ConversationRow[] => $rows?.filter(({ parent }) => parent === id) ?? [];
    return childrenOf(session.id).flatMap((child) => [child, ...childrenOf(child.id)]);
  });
</script>

{#each descendants as child (child.id)}
  {const approval = $derived($states.get(child.id)?.approval)}
  {#if approval}
    <ApprovalCard
      session={child}
      approval={{ ...approval, label: `${approval.label} in “${child.title}”` }}
    />
  {/if}
{/each}
