<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import CircleMinus from '@lucide/svelte/icons/circle-minus';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import type { Snippet } from 'svelte';
  import { STEP_STATUS_LABELS, type TaskStep } from '../model';

  /** `actions` is given a step and its number. */
  const { steps, actions }: { steps: TaskStep[]; actions?: Snippet<[TaskStep, number]> } = $props();

  const LOOKS = {
    pending: { icon: Circle, colour: 'text-muted' },
    in_progress: { icon: CircleDot, colour: 'text-accent' },
    done: { icon: CircleCheck, colour: 'text-accent' },
    skipped: { icon: CircleMinus, colour: 'text-muted' },
    failed: { icon: CircleX, colour: 'text-danger' },
  };
</script>

{#if steps.length > 0}
  <ol aria-label="Steps" class="mt-1.5">
    {#each steps as step, index (index)}
      {const look = $derived(LOOKS[step.status])}
      <li class="flex flex-wrap items-start gap-x-2">
        <look.icon class={['mt-1.25 shrink-0', look.colour]} />
        <div class="min-w-0 grow basis-48 py-0.75 wrap-anywhere" dir="auto">
          <span
            class={[
              step.status !== 'in_progress' && 'text-muted',
              step.status === 'skipped' && 'line-through',
            ]}
          >
            {step.text}
          </span>
          <span class="sr-only">({STEP_STATUS_LABELS[step.status]})</span>
          {#if step.note}<p class="text-xs text-muted">{step.note}</p>{/if}
        </div>
        {@render actions?.(step, index + 1)}
      </li>
    {/each}
  </ol>
{/if}
