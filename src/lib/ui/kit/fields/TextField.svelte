<script lang="ts" generics="T extends string | number | null | undefined">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { isSubmitEnter } from '../keys';
  import type { FieldProps } from '../types';
  import Field from './Field.svelte';

  interface Props extends FieldProps, Omit<HTMLInputAttributes, 'value'> {
    value?: T;
    element?: HTMLInputElement;
    onenter?: () => unknown;
  }

  let {
    label,
    hint,
    error,
    hideLabel,
    class: extra,
    value = $bindable(),
    element = $bindable(),
    onenter,
    onkeydown,
    ...rest
  }: Props = $props();

  function handleKey(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    onkeydown?.(event);
    if (event.key !== 'Enter' || event.isComposing) return;
    // Left alone, the Enter that ends a composition in Safari would submit the surrounding form.
    if (onenter || !isSubmitEnter(event)) event.preventDefault();
    if (isSubmitEnter(event)) onenter?.();
  }
</script>

<Field {label} {hint} {error} {hideLabel} class={extra}>
  {#snippet children(control)}
    <input
      class="input"
      autocomplete="off"
      bind:value
      bind:this={element}
      onkeydown={handleKey}
      {...control}
      {...rest}
    />
  {/snippet}
</Field>
