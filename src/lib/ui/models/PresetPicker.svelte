<script lang="ts">
  import { PRESETS, type Preset } from '$lib/models/presets';

  const { value, onchange }: { value: Preset; onchange(preset: Preset): void } = $props();

  const GROUPS = {
    'With your key': PRESETS.filter(({ keyPage }) => keyPage),
    'On your own hardware': PRESETS.filter(({ keyPage }) => !keyPage),
  };
</script>

<div role="radiogroup" aria-label="Provider" class="flex flex-col gap-4">
  {#each Object.entries(GROUPS) as [heading, presets] (heading)}
    <div>
      <p class="mb-2 text-xs font-medium text-muted">{heading}</p>
      <div class="grid grid-cols-4 gap-2 phone:grid-cols-3">
        {#each presets as preset (preset.id)}
          {const device = $derived(preset.protocol === 'device')}
          <label
            class={[
              'relative grid h-9 place-items-center rounded-lg border bg-raised transition-colors hover:bg-hover touch:h-11',
              'has-checked:border-accent has-checked:bg-soft has-checked:font-medium has-checked:text-accent',
              device && 'col-span-3',
            ]}
          >
            <input
              type="radio"
              name="provider"
              class="absolute -inset-px size-auto cursor-pointer appearance-none rounded-lg"
              checked={preset === value}
              onchange={() => onchange(preset)}
            />
            {device ? 'Run on this device' : preset.name}
          </label>
        {/each}
      </div>
    </div>
  {/each}
</div>
