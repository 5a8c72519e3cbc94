<!-- @component On a phone and in full screen the canvas hides the chat, so this says when the agent is waiting for the user. -->
<script lang="ts">
  import { childApprovals } from '../conversation/child-approvals';
  import Button from '../kit/Button.svelte';
  import Notice from '../kit/Notice.svelte';
  import type { ConversationView } from '../state/view.svelte';

  const { view }: { view: ConversationView } = $props();

  const { rows } = $derived(view.app.list);
  const { states } = $derived(view.app.runs);
  const message = $derived.by(() => {
    const { id } = view.session;
    const approval = view.run?.approval ?? childApprovals(id, $rows ?? [], $states)[0]?.approval;
    if (approval) return `${approval.label} needs your approval`;
    return !view.run && $rows?.find((row) => row.id === id)?.waiting && 'The agent asks whether to go on';
  });
</script>

{#if message}
  <Notice kind="warning" banner class="shrink-0 flex-nowrap! py-1.5!">
    <span class="line-clamp-2">{message}</span>
    {#snippet actions()}
      <Button size="sm" onclick={() => view.showChat()}>Show in chat</Button>
    {/snippet}
  </Notice>
{/if}
