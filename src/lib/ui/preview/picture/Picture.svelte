<!-- @component A picture that can be zoomed and panned. It is an `<img>`, in which an SVG can run and fetch nothing. -->
<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import { flushSync } from 'svelte';
  import EmptyState from '../../kit/EmptyState.svelte';
  import ViewerToolbar from '../controls/ViewerToolbar.svelte';
  import { stepZoom, type Zoom } from '../controls/zoom';
  import ZoomControls from '../controls/ZoomControls.svelte';
  import { panAndZoom, type Point } from './gestures';

  interface Props {
    src: string;
    alt: string;
    /** A `vector` is enlarged to fit. A `diagram` has the theme's colours, so it needs no chequered ground. */
    kind: 'pixels' | 'vector' | 'diagram';
    /** The width at 100%, for a picture that has none of its own. */
    width?: number;
    /** Says why the picture cannot be shown, should the browser refuse it. */
    failure: string;
  }

  const { src, alt, kind, width, failure }: Props = $props();

  const PADDING = 16;
  const MIN_SCALE = 0.1;
  const MAX_SCALE = 32;

  let scroller = $state<HTMLElement>();
  let image = $state<HTMLImageElement>();
  let broken = $state<string>();
  let size = $state.raw<{ width: number; height: number }>();
  let zoom = $state<Zoom>('fit');
  const pane = $state({ width: 0, height: 0 });

  const fit = $derived.by(() => {
    if (!size) return 1;
    const across = (pane.width - 2 * PADDING) / size.width;
    const down = (pane.height - 2 * PADDING) / size.height;
    return Math.max(0.001, Math.min(across, down, kind === 'vector' ? MAX_SCALE : 1));
  });
  const scale = $derived(zoom === 'fit' ? fit : zoom);

  function measure(): void {
    // Some browsers give no size for an SVG that states none.
    const [across, down] = [image?.naturalWidth || 300, image?.naturalHeight || 150];
    size = width ? { width, height: (width * down) / across } : { width: across, height: down };
  }

  /** Zooms so that the part of the picture under `point`, or in the middle of the pane, stays where it is. */
  function zoomTo(next: Zoom, point?: Point): void {
    if (!scroller || !image) return;
    const frame = scroller.getBoundingClientRect();
    const { x, y } = point ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = image.getBoundingClientRect();
    zoom = next === 'fit' ? next : Math.min(MAX_SCALE, Math.max(next, Math.min(fit, MIN_SCALE)));
    flushSync();
    const after = image.getBoundingClientRect();
    const growth = after.width / before.width;
    scroller.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [larger, smaller] = [stepZoom(scale, 1), stepZoom(scale, -1)];
    const keys: Partial<Record<string, Zoom>> = { '+': larger, '=': larger, '-': smaller, 0: 'fit', 1: 1 };
    const next = keys[event.key];
    if (next === undefined) return;
    event.preventDefault();
    zoomTo(next);
  }
</script>

<div class="flex h-full min-h-0 flex-col">
  {#if broken === src}
    <EmptyState icon={ImageOff} title="This picture cannot be shown">
      <p role="alert">{failure}</p>
    </EmptyState>
  {:else}
    <ViewerToolbar>
      <ZoomControls bind:zoom={() => zoom, zoomTo} {fit} />
      {#if size && kind === 'pixels'}
        <span class="ms-auto px-1 text-xs text-muted tabular-nums">{size.width} × {size.height} px</span>
      {/if}
    </ViewerToolbar>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (It pans and zooms by keyboard.) -->
    <div
      role="group"
      aria-label="Picture"
      aria-keyshortcuts="+ - 0 1"
      tabindex="0"
      data-repeats
      class={['stage', kind !== 'diagram' && 'bg-side', scale > fit && 'pannable']}
      style:padding="{PADDING}px"
      bind:this={scroller}
      bind:offsetWidth={pane.width}
      bind:offsetHeight={pane.height}
      {@attach (element) => panAndZoom(element, (factor, point) => zoomTo(scale * factor, point))}
      ondblclick={({ x, y }) => zoomTo(zoom === 'fit' ? (fit < 1 ? 1 : 2 * fit) : 'fit', { x, y })}
      {onkeydown}
    >
      <img
        bind:this={image}
        {src}
        {alt}
        draggable="false"
        class={{
          chequered: kind !== 'diagram',
          pixelated: kind === 'pixels' && scale >= 4,
          invisible: !size,
        }}
        style:width={size && `${size.width * scale}px`}
        style:height={size && `${size.height * scale}px`}
        onload={measure}
        onerror={() => (broken = src)}
      />
    </div>
  {/if}
</div>

<style>
  .stage {
    display: grid;
    flex: 1 1 0;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
    touch-action: none;
    user-select: none;
  }

  .pannable {
    cursor: grab;

    &:active {
      cursor: grabbing;
    }
  }

  img {
    max-width: none;
    margin: auto;
  }

  /* It is light in both themes, because most transparent pictures are drawn in dark ink. */
  .chequered {
    background: repeating-conic-gradient(#fff 0 25%, #e6e6e6 0 50%) 0 0 / 16px 16px;
  }

  .pixelated {
    image-rendering: pixelated;
  }
</style>
