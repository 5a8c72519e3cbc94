<!-- @component A whole number within limits. Anything else is refused with a reason, and changes nothing. -->
<script lang="ts">
  import { formatCount } from '../kit/format';
  import TextField from '../kit/TextField.svelte';

  interface Props {
    label: string;
    hint?: string;
    value: number;
    min: number;
    max: number;
    onchange: (value: number) => void;
  }

  const { label, hint, value, min, max, onchange }: Props = $props();
  let error = $state<string>();

  function commit(typed: number): void {
    const valid = Number.isInteger(typed) && typed >= min && typed <= max;
    error = valid ? undefined : `Enter a whole number from ${formatCount(min)} to ${formatCount(max)}.`;
    if (valid) onchange(typed);
  }
</script>

<TextField
  type="number"
  {label}
  {hint}
  {error}
  {value}
  {min}
  {max}
  class="[&_input]:w-28"
  onchange={(event) => commit(event.currentTarget.valueAsNumber)}
/>
