<!-- @component The hairline between two panes. Dragging it, or the arrow keys, set one pane's size in pixels. -->
<script lang="ts">
  interface Props {
    label: string;
    size: number;
    min: number;
    max: number;
    /** Where the sized pane lies. */
    pane: 'left' | 'right' | 'above' | 'below';
  }

  const STEP = 16;

  let { label, size = $bindable(), min, max, pane }: Props = $props();

  const upright = $derived(pane === 'left' || pane === 'right');
  const sign = $derived(pane === 'left' || pane === 'above' ? 1 : -1);
  let drag = $state<{ from: number; size: number }>();

  const positionOf = (event: PointerEvent): number => (upright ? event.clientX : event.clientY);

  function resize(to: number): void {
    size = Math.round(Math.max(min, Math.min(max, to)));
  }

  function onpointerdown(event: PointerEvent & { currentTarget: HTMLElement }): void {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag = { from: positionOf(event), size };
  }

  function onkeydown({ key }: KeyboardEvent): void {
    const [back, forward] = upright ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const target = { [back]: size - sign * STEP, [forward]: size + sign * STEP, Home: min, End: max }[key];
    if (target !== undefined) resize(target);
  }
</script>

<!-- A focusable separator is a widget in ARIA, which the compiler's rules do not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={upright ? 'vertical' : 'horizontal'}
  aria-valuenow={size}
  aria-valuemin={min}
  aria-valuemax={max}
  {onkeydown}
  {onpointerdown}
  onpointermove={(event) => drag && resize(drag.size + sign * (positionOf(event) - drag.from))}
  onlostpointercapture={() => (drag = undefined)}
  class={[
    'relative z-10 shrink-0 touch-none outline-offset-0 transition-colors after:absolute hover:bg-accent focus-visible:bg-accent focus-visible:outline-1',
    upright
      ? 'w-px cursor-col-resize after:-inset-x-1 after:inset-y-0'
      : 'h-px cursor-row-resize after:inset-x-0 after:-inset-y-1',
    drag ? 'bg-accent' : 'bg-line',
  ]}
></div>
