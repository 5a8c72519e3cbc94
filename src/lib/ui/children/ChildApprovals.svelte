<!-- @component What this conversation's children, and theirs, are waiting to have approved. -->
<script lang="ts">
  import type { Session } from '$lib/workspace/session';
  import { getApp } from '../app-context';
  import ApprovalCard from '../console/ApprovalCard.svelte';
  import { childApprovals } from './approvals';

  const { session }: { session: Session } = $props();

  const app = getApp();
  const { rows } = app.list;
  const { states } = app.runs;
</script>

{#each childApprovals(session.id, $rows ?? [], $states) as { child, approval } (child.id)}
  <ApprovalCard session={child} {approval} />
{/each}
