<script lang="ts">
  interface Props {
    label: string;
    /** Shown under the label. */
    warning?: string;
    hideLabel?: boolean;
    checked?: boolean;
    /** It stands for several choices, and only some are ticked. */
    indeterminate?: boolean;
    disabled?: boolean;
    onchange?: (checked: boolean) => unknown;
  }

  let {
    label,
    warning,
    hideLabel,
    checked = $bindable(),
    indeterminate = false,
    disabled,
    onchange,
  }: Props = $props();

  function set(next: boolean): void {
    checked = next;
    onchange?.(next);
  }

  /** The browser clears this state at every click, also one that leads to another mixture. */
  function keepMixed({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    currentTarget.indeterminate = indeterminate;
  }
</script>

<label
  class={[
    'relative flex min-h-7 items-center gap-2 touch:min-h-11 touch:min-w-11',
    disabled ? 'text-muted' : 'cursor-pointer',
  ]}
>
  <input
    type="checkbox"
    class="size-4 shrink-0"
    {disabled}
    {indeterminate}
    bind:checked={() => !!checked, set}
    onchange={keepMixed}
  />
  <span class={{ 'sr-only': hideLabel, 'py-1': warning }}>
    {label}
    {#if warning}<span class="block text-xs text-warning">{warning}</span>{/if}
  </span>
</label>
