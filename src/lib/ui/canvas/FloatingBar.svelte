<script lang="ts">
  import { EditorView } from '@codemirror/view';
  import { on } from 'svelte/events';
  import { indexAfterKey } from '../kit/keys';
  import Slot from '../Slot.svelte';
  import { watchEditor } from './editor/watch';
  import type { CanvasProps } from './slots';
  import { placeToolbar, selectionRect, type ToolbarPlace } from './editor/toolbar-placement';

  const { editor, slotProps, hidden }: { editor: EditorView; slotProps: CanvasProps; hidden: boolean } =
    $props();

  /** On a touch screen, the system's own menu and handles surround the selection. */
  const alwaysDocked = matchMedia('(pointer: coarse)').matches;
  let place = $state.raw<ToolbarPlace>(alwaysDocked ? 'docked' : 'away');
  let bar: HTMLElement | null = null;

  function measure(): ToolbarPlace {
    // The editor measures in the next frame, when the toolbar may be gone.
    if (!bar) return 'away';
    const { width, height } = bar.getBoundingClientRect();
    const found = placeToolbar(selectionRect(editor), editor.scrollDOM.getBoundingClientRect(), {
      width,
      height,
    });
    const origin = bar.parentElement?.parentElement?.getBoundingClientRect();
    if (typeof found === 'string' || !origin) return found;
    return { left: found.left - origin.left, top: found.top - origin.top };
  }

  $effect(() => {
    if (alwaysDocked) {
      // The toolbar has taken the place of the last lines in view.
      queueMicrotask(() => {
        const { head } = editor.state.selection.main;
        if (editor.visibleRanges.some(({ from, to }) => from <= head && head <= to))
          editor.dispatch({ effects: EditorView.scrollIntoView(head) });
      });
      return;
    }
    const follow = (): void =>
      editor.requestMeasure({ key: bar, read: measure, write: (found) => (place = found) });
    const observer = new ResizeObserver(follow);
    if (bar) observer.observe(bar);
    const stops = [
      watchEditor(editor, (update) => (update.selectionSet || update.geometryChanged) && follow()),
      on(editor.scrollDOM, 'scroll', follow, { capture: true }),
      () => observer.disconnect(),
    ];
    return () => stops.forEach((stop) => stop());
  });

  const buttons = (): HTMLElement[] => [
    ...(bar?.querySelectorAll<HTMLElement>('button:enabled:not([popover] *)') ?? []),
  ];

  $effect(() =>
    on(editor.dom, 'keydown', (event) => {
      if (!event.altKey || event.key !== 'F10') return;
      event.preventDefault();
      buttons()[0]?.focus();
    }),
  );

  function onkeydown(event: KeyboardEvent): void {
    const all = buttons();
    const at = all.findIndex((button) => button === event.target);
    const next = all[indexAfterKey(event.key, at, all.length, 'horizontal') ?? -1];
    if (at < 0 || (!next && event.key !== 'Escape')) return;
    event.preventDefault();
    (next ?? editor).focus();
  }

  /** A press leaves the focus, and a phone's keyboard, with the editor. */
  function onmousedown(event: MouseEvent): void {
    if (!(event.target as Element).closest('[popover]')) event.preventDefault();
  }
</script>

<div
  class={[
    place === 'docked' ? 'flex shrink-0 justify-center border-t' : 'absolute z-10',
    place === 'away' && 'top-0 left-0',
    (place === 'away' || (hidden && place !== 'docked')) && 'invisible',
  ]}
  style={typeof place === 'string' ? undefined : `left: ${place.left}px; top: ${place.top}px`}
>
  <div
    bind:this={bar}
    role="toolbar"
    aria-label="Selection"
    aria-keyshortcuts="Alt+F10"
    tabindex="-1"
    data-selection-toolbar
    {onkeydown}
    {onmousedown}
    class={[
      'flex w-max items-center rounded-xl border p-0.5 outline-none',
      place === 'docked'
        ? 'max-w-full flex-wrap justify-center border-transparent touch:p-0'
        : 'bg-raised shadow-float',
    ]}
  >
    <Slot name="selectionToolbar" props={slotProps} />
  </div>
</div>
