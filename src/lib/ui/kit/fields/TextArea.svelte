<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import type { FieldProps } from '../types';
  import Field from './Field.svelte';

  interface Props extends FieldProps, HTMLTextareaAttributes {
    value?: string;
    mono?: boolean;
  }

  let {
    label,
    hint,
    error,
    hideLabel,
    class: extra,
    value = $bindable(),
    mono = false,
    rows = 4,
    ...rest
  }: Props = $props();
</script>

<Field {label} {hint} {error} {hideLabel} class={extra}>
  {#snippet children(control)}
    <textarea class={['input', mono && 'font-mono']} {rows} bind:value {...control} {...rest}></textarea>
  {/snippet}
</Field>
