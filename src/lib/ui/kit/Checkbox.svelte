<script lang="ts">
  interface Props {
    label: string;
    hideLabel?: boolean;
    checked?: boolean;
    disabled?: boolean;
    onchange?: (checked: boolean) => unknown;
  }

  let { label, hideLabel, checked = $bindable(), disabled, onchange }: Props = $props();

  function set(next: boolean): void {
    checked = next;
    onchange?.(next);
  }
</script>

<label
  class={[
    'relative flex min-h-7 items-center gap-2 touch:min-h-11 touch:min-w-11',
    disabled ? 'text-muted' : 'cursor-pointer',
  ]}
>
  <input type="checkbox" class="size-4 shrink-0" {disabled} bind:checked={() => !!checked, set} />
  <span class={{ 'sr-only': hideLabel }}>{label}</span>
</label>
