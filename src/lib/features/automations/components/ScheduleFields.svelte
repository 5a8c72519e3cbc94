<script lang="ts">
  import { untrack } from 'svelte';
  import Select from '$lib/ui/kit/fields/Select.svelte';
  import TextField from '$lib/ui/kit/fields/TextField.svelte';
  import type { Choice } from '$lib/ui/kit/types';
  import { scheduleError, presetOf, scheduleOf, type Preset, type Repeat } from '../schedule';
  import { describeNextRuns, WEEKDAYS } from './describe';

  let { schedule = $bindable() }: { schedule: string } = $props();

  const REPEATS: Choice<Repeat>[] = [
    { value: 'hourly', label: 'Every hour' },
    { value: 'daily', label: 'Every day' },
    { value: 'weekdays', label: 'Weekdays' },
    { value: 'weekly', label: 'Every week' },
    { value: 'monthly', label: 'On the 1st of each month' },
    { value: 'cron', label: 'Cron expression' },
  ];
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

  let preset = $state.raw(presetOf(untrack(() => schedule)));
  const next = $derived(describeNextRuns(schedule, 3));

  function choose(changes: Partial<Preset>): void {
    preset = { ...preset, ...changes };
    if (preset.repeat !== 'cron') schedule = scheduleOf(preset);
  }
</script>

<div class="grid grid-cols-[repeat(auto-fit,minmax(8rem,1fr))] items-start gap-3">
  <Select
    label="Schedule"
    options={REPEATS}
    value={preset.repeat}
    onchange={(repeat) => choose({ repeat })}
  />
  {#if preset.repeat === 'weekly'}
    <Select
      label="Day"
      options={WEEKDAYS.map((label, day) => ({ value: `${day}`, label }))}
      value={preset.weekday}
      onchange={(weekday) => choose({ weekday })}
    />
  {/if}
  {#if preset.repeat === 'cron'}
    <TextField label="Cron" bind:value={schedule} error={scheduleError(schedule)} spellcheck={false} />
  {:else if preset.repeat !== 'hourly'}
    <TextField
      label="Time"
      type="time"
      required
      value={preset.time}
      oninput={({ currentTarget: { value } }) => value && choose({ time: value })}
    />
  {/if}
</div>
{#if next.length > 0}<p class="-mt-2 text-xs text-muted">Next runs ({timeZone}): {next.join(' · ')}</p>{/if}
