<!-- @component A number within limits, saved as it is typed. With a `placeholder` it may be left empty. -->
<script lang="ts">
  import type { ClassValue } from 'svelte/elements';
  import SettingField from './SettingField.svelte';

  interface Props {
    label: string;
    hint?: string;
    placeholder?: string;
    class?: ClassValue;
    value: number | undefined;
    min: number;
    max: number;
    whole?: boolean;
    onchange: (value: number | undefined) => void;
  }

  const { min, max, whole = false, ...field }: Props = $props();

  function parse({ value, valueAsNumber, validity }: HTMLInputElement): number | undefined {
    if (validity.valid) return value === '' ? undefined : valueAsNumber;
    const range = `from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
    throw new Error(`Enter a ${whole ? 'whole ' : ''}number ${range}.`);
  }
</script>

<SettingField
  type="number"
  step={whole ? 1 : 'any'}
  required={field.placeholder === undefined}
  {min}
  {max}
  {parse}
  {...field}
/>
