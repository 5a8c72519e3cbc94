<script lang="ts">
  import { flushSync, type Snippet } from 'svelte';
  import type { ClassValue } from 'svelte/elements';
  import { on } from 'svelte/events';
  import type { TriggerProps } from '../types';
  import { place, type Placement } from './placement';

  interface Props extends Partial<Placement> {
    label: string;
    trigger: Snippet<[TriggerProps]>;
    children: Snippet<[close: () => void]>;
    open?: boolean;
    role?: 'dialog' | 'menu';
    class?: ClassValue;
    onkeydown?: (event: KeyboardEvent & { currentTarget: HTMLElement }) => void;
  }

  let {
    label,
    trigger,
    children,
    open = $bindable(false),
    role = 'dialog',
    side = 'bottom',
    align = 'start',
    class: extra = 'p-3',
    onkeydown,
  }: Props = $props();

  const id = $props.id();
  let panel: HTMLElement;
  /** What the browser last announced. It throws if asked to show a panel that it is busy showing. */
  let shown = false;

  const close = (): void => panel.hidePopover();

  /** The content is drawn before the browser shows the panel, so that the browser moves focus into it. */
  function prepare(event: ToggleEvent): void {
    shown = event.newState === 'open';
    if (!shown) return;
    if (!open) flushSync(() => (open = true));
    const first =
      panel.querySelector<HTMLElement>('[autofocus]') ??
      panel.querySelector(':is(button, input, select, textarea):enabled, a');
    if (first) first.autofocus = true;
  }

  $effect(() => {
    if (open !== shown) panel.togglePopover(open);
    const anchor = open && document.querySelector(`[popovertarget="${id}"]`);
    if (!anchor) return;
    const follow = (): void => place(panel, anchor, { side, align });
    const observer = new ResizeObserver(follow);
    observer.observe(panel);
    const stops = [
      on(window, 'resize', follow),
      on(window, 'scroll', follow, { capture: true }),
      () => observer.disconnect(),
    ];
    return () => stops.forEach((stop) => stop());
  });
</script>

{@render trigger({ popovertarget: id, 'aria-haspopup': role, 'aria-expanded': open })}
<div
  bind:this={panel}
  {id}
  {role}
  {onkeydown}
  popover="auto"
  tabindex="-1"
  aria-label={open ? label : undefined}
  onbeforetoggle={prepare}
  ontoggle={() => (open = shown)}
  class={[
    'inset-auto max-w-[calc(100vw-1rem)] animate-appear overflow-y-auto rounded-xl border bg-raised shadow-float',
    'text-start font-sans text-sm font-normal whitespace-normal text-ink outline-none',
    extra,
  ]}
>
  {#if open}{@render children(close)}{/if}
</div>
