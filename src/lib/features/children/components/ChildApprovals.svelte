<!-- @component A card for each approval that this conversation's children and grandchildren are waiting for. -->
<script lang="ts">
  import ApprovalCard from '$lib/ui/conversation/ApprovalCard.svelte';
  import { childApprovals } from '$lib/ui/conversation/child-approvals';
  import { getApp } from '$lib/ui/state/app-context';
  import type { Session } from '$lib/workspace/session';

  const { session }: { session: Session } = $props();

  const app = getApp();
  const { rows } = app.list;
  const { states } = app.runs;
</script>

{#each childApprovals(session.id, $rows ?? [], $states) as { child, approval } (child.id)}
  <ApprovalCard session={child} {approval} />
{/each}
