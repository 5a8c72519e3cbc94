<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { progressLabel, type Task } from '../model';

  /** With `plain`, an open task has no chip. */
  const { task, plain = false }: { task: Task; plain?: boolean } = $props();

  const STATUSES = { open: 'Open', completed: 'Completed', stopped: 'Stopped' };
</script>

<div class="flex items-start gap-2">
  <ListChecks class="mt-0.5 shrink-0 text-accent" />
  <h2 class="min-w-0 grow font-semibold wrap-anywhere whitespace-pre-line" dir="auto">{task.goal}</h2>
  {#if task.steps.length > 0}
    <span class="shrink-0 text-xs/5 text-muted tabular-nums">{progressLabel(task)}</span>
  {/if}
  {#if !plain || task.status !== 'open'}
    <Chip tone={task.status === 'stopped' ? 'neutral' : 'accent'}>{STATUSES[task.status]}</Chip>
  {/if}
</div>
