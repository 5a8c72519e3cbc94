<!-- @component A setting that is saved as it is typed. What `parse` refuses leaves it as it was before the typing. -->
<script lang="ts" generics="T extends string | number | undefined">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { messageOf } from '$lib/base/errors';
  import type { FieldProps } from '../types';
  import Field from './Field.svelte';

  interface Props extends Omit<FieldProps, 'error'>, Omit<HTMLInputAttributes, 'value' | 'onchange'> {
    value: T;
    /** Turns the input into a value, or throws an error that says what is wrong with it. */
    parse: (input: HTMLInputElement) => T;
    onchange: (value: T) => void;
  }

  const { label, hint, hideLabel, class: extra, value, parse, onchange, ...rest }: Props = $props();

  /** Typing a valid value often passes through an invalid one, so an error is not shown at once. */
  const PAUSE_MS = 700;

  let input = $state<HTMLInputElement>();
  /** Set from the first keystroke until the field is left with a good value. */
  let before = $state.raw<{ value: T }>();
  let refusal = $state<string>();
  let error = $state<string>();

  $effect(() => {
    if (input && !before) input.value = String(value ?? '');
  });

  $effect(() => {
    const reason = refusal;
    const timer = setTimeout(() => (error = reason), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  function read({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    let next = (before ??= { value }).value;
    currentTarget.setCustomValidity('');
    try {
      next = parse(currentTarget);
      refusal = error = undefined;
    } catch (reason) {
      currentTarget.setCustomValidity((refusal = messageOf(reason)));
    }
    if (next !== value) onchange(next);
  }

  function finish(): void {
    error = refusal;
    if (!refusal) before = undefined;
  }
</script>

<Field {label} {hint} {error} {hideLabel} class={extra}>
  {#snippet children(control)}
    <input
      class="input"
      autocomplete="off"
      bind:this={input}
      data-unsaved={refusal && ''}
      oninput={read}
      onchange={finish}
      onblur={finish}
      {...control}
      {...rest}
    />
  {/snippet}
</Field>
