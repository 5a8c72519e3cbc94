<script lang="ts">
  interface Props {
    label: string;
    /** Left out while the amount of work is unknown. */
    value?: number;
    max?: number;
  }

  const { label, value, max = 1 }: Props = $props();
  const percent = $derived(
    value === undefined || !max ? undefined : Math.min(100, Math.round((value / max) * 100)),
  );
</script>

<div
  role="progressbar"
  aria-label={label}
  aria-valuenow={percent}
  class="h-1.5 w-full overflow-hidden rounded-full bg-hover"
>
  <div
    class={[
      'h-full rounded-full transition-[width]',
      percent === undefined ? 'animate-pulse bg-accent/40' : 'bg-accent',
    ]}
    style:width="{percent ?? 100}%"
  ></div>
</div>
