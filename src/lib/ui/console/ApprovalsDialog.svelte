<script lang="ts">
  import type { ApprovalMode } from '$lib/domain/conversation';
  import type { PanelProps } from '../chat/panels';
  import Dialog from '../kit/Dialog.svelte';

  const MODES: { mode: ApprovalMode; label: string; hint: string }[] = [
    {
      mode: 'always',
      label: 'Ask always',
      hint: 'Before any code runs, and any tool that acts outside Easel.',
    },
    {
      mode: 'risky',
      label: 'Ask when risky',
      hint: 'When code wants the network or the safety scanner flags it.',
    },
    {
      mode: 'never',
      label: 'Never ask',
      hint: 'The agent’s code could send this conversation’s files anywhere.',
    },
  ];

  const { session, onclose }: PanelProps = $props();
  const { meta } = $derived(session.conversation);
</script>

<Dialog
  title="Approvals"
  description="When the agent waits for you, in this conversation."
  size="sm"
  {onclose}
>
  <div role="radiogroup" aria-label="Approvals" class="-mx-2 space-y-0.5">
    {#each MODES as { mode, label, hint } (mode)}
      <label class="row items-start gap-3 py-2">
        <input
          type="radio"
          name="approval"
          class="mt-0.5 size-4 shrink-0 accent-accent"
          aria-label={label}
          aria-describedby="approval-{mode}"
          checked={($meta.approval ?? 'risky') === mode}
          onchange={() => meta.update({ approval: mode })}
        />
        <span>
          <span class="block font-medium">{label}</span>
          <span id="approval-{mode}" class="text-muted">{hint}</span>
        </span>
      </label>
    {/each}
  </div>
</Dialog>
