<!-- @component A number within limits, or none. Anything else is refused with a reason, and changes nothing. -->
<script lang="ts">
  import { formatCount } from '../kit/format';
  import TextField from '../kit/TextField.svelte';

  interface Props {
    label: string;
    hint?: string;
    placeholder: string;
    value: number | undefined;
    min: number;
    max: number;
    whole?: boolean;
    onchange: (value: number | undefined) => void;
  }

  const { value, min, max, whole = false, onchange, ...field }: Props = $props();
  let error = $state<string>();

  function commit(input: HTMLInputElement): void {
    const range = `from ${formatCount(min)} to ${formatCount(max)}`;
    error = input.validity.valid ? undefined : `Enter a ${whole ? 'whole ' : ''}number ${range}.`;
    if (!error) onchange(input.value === '' ? undefined : input.valueAsNumber);
  }
</script>

<TextField
  type="number"
  step={whole ? 1 : 'any'}
  value={value ?? ''}
  {...field}
  {error}
  {min}
  {max}
  onchange={(event) => commit(event.currentTarget)}
/>
