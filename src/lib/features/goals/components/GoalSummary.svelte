<!-- @component Where a goal stands: its objective, status, round, score and missing work. -->
<script lang="ts">
  import Target from '@lucide/svelte/icons/target';
  import type { Snippet } from 'svelte';
  import Chip from '$lib/ui/kit/Chip.svelte';
  import { GOAL_END_LABELS, roundLabel, scoreLabel, type Goal, type GoalEnd } from '../model';

  interface Props {
    goal: Goal;
    /** How the goal ended. It is undefined while the goal runs. */
    end: GoalEnd | undefined;
    reason?: string;
    /** The button. */
    children: Snippet;
  }

  const { goal, end, reason, children }: Props = $props();

  const TONES = { complete: 'accent', limit: 'warning', interrupted: 'neutral', failed: 'danger' } as const;

  const verdict = $derived(goal.verdicts.at(-1));
</script>

<div class="flex items-start gap-2">
  <Target class="mt-0.5 shrink-0 text-accent" />
  <div class="min-w-0 grow space-y-1 wrap-anywhere">
    <p class="line-clamp-2 font-semibold" dir="auto">{goal.objective}</p>
    <p class="flex flex-wrap items-center gap-x-2 text-xs text-muted tabular-nums" aria-live="polite">
      <Chip tone={end ? TONES[end] : 'accent'}>{end ? GOAL_END_LABELS[end] : 'Running'}</Chip>
      {roundLabel(goal)}{verdict ? ` · ${scoreLabel(verdict)}` : ''}
    </p>
    {#if verdict?.missing && !verdict.complete}
      <p class="line-clamp-3 whitespace-pre-line text-muted">Missing: {verdict.missing}</p>
    {/if}
    {#if reason}<p class="text-muted">{reason}</p>{/if}
  </div>
  {@render children()}
</div>
