<script lang="ts" generics="T extends string">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import type { ClassValue } from 'svelte/elements';
  import type { Choice, FieldProps } from '../types';
  import Field from './Field.svelte';

  interface Props extends FieldProps {
    options: readonly Choice<T>[];
    value: T;
    onchange?: (value: T) => unknown;
    disabled?: boolean;
    class?: ClassValue;
  }

  let { options, value = $bindable(), onchange, disabled, ...field }: Props = $props();

  function choose(chosen: T): void {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<Field {...field}>
  {#snippet children(control)}
    <div class="relative flex items-center">
      <select
        class="input appearance-none truncate pe-8"
        bind:value={() => value, choose}
        {disabled}
        {...control}
      >
        {#each options as option (option.value)}
          <option value={option.value}>{option.label}</option>
        {/each}
      </select>
      <ChevronDown class="pointer-events-none absolute end-2.5 text-muted" />
    </div>
  {/snippet}
</Field>
