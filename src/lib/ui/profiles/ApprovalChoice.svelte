<script lang="ts">
  import type { ApprovalMode } from '$lib/domain/config';

  const MODES: { mode: ApprovalMode; label: string; hint: string }[] = [
    {
      mode: 'always',
      label: 'Ask always',
      hint: 'Before any code runs, and any tool that acts outside Easel.',
    },
    {
      mode: 'risky',
      label: 'Ask when risky',
      hint: 'When code wants the network or is flagged, and before an MCP tool that you have not trusted.',
    },
    {
      mode: 'never',
      label: 'Never ask',
      hint: 'The agent’s code could send the conversation’s files anywhere.',
    },
  ];

  const { value, onchange }: { value: ApprovalMode; onchange: (mode: ApprovalMode) => void } = $props();
  const id = $props.id();
</script>

<fieldset role="radiogroup">
  <legend class="mb-1 font-medium">Approvals</legend>
  {#each MODES as { mode, label, hint } (mode)}
    <label class="flex cursor-pointer gap-2 py-1 touch:min-h-11">
      <input
        type="radio"
        name={id}
        class="mt-0.5 size-4 shrink-0 accent-accent"
        aria-label={label}
        aria-describedby="{id}-{mode}"
        checked={value === mode}
        onchange={() => onchange(mode)}
      />
      <span>{label}<span id="{id}-{mode}" class="block text-xs text-muted">{hint}</span></span>
    </label>
  {/each}
</fieldset>
