<script lang="ts">
  interface Props {
    label: string;
    hint?: string;
    hideLabel?: boolean;
    checked?: boolean;
    disabled?: boolean;
    onchange?: (checked: boolean) => unknown;
  }

  let { label, hint, hideLabel, checked = $bindable(), disabled, onchange }: Props = $props();
  const id = $props.id();

  function toggle(): void {
    const next = !checked;
    checked = next;
    onchange?.(next);
  }
</script>

<div class={['relative flex items-center justify-between gap-4', disabled && 'opacity-50']}>
  <div class={hideLabel ? 'sr-only' : 'min-w-0'}>
    <label for={id} class="font-medium">{label}</label>
    {#if hint}<p id="{id}-hint" class="mt-0.5 text-xs text-muted">{hint}</p>{/if}
  </div>
  <button
    {id}
    {disabled}
    type="button"
    role="switch"
    aria-checked={!!checked}
    aria-label={label}
    aria-describedby={hint && `${id}-hint`}
    onclick={toggle}
    class="grid h-6 shrink-0 place-items-center rounded-full touch:size-11"
  >
    <span class={['flex w-9 rounded-full p-0.5 transition-colors', checked ? 'bg-accent' : 'bg-edge']}>
      <span
        class={[
          'size-4 rounded-full transition-transform',
          checked ? 'translate-x-4 bg-on-accent' : 'bg-white',
        ]}
      ></span>
    </span>
  </button>
</div>
