<script lang="ts">
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import Button from '../../kit/Button.svelte';
  import IconButton from '../../kit/IconButton.svelte';
  import { stepZoom, type Zoom } from './zoom';

  interface Props {
    zoom: Zoom;
    /** The scale at which the content fits the viewer. */
    fit: number;
  }

  let { zoom = $bindable(), fit }: Props = $props();

  const scale = $derived(zoom === 'fit' ? fit : zoom);
  const percent = $derived(`${Math.round(scale * 100)}%`);
  const other = $derived(zoom === 'fit' ? 'Actual size' : 'Fit');

  function step(direction: 1 | -1): void {
    zoom = stepZoom(scale, direction) ?? zoom;
  }
</script>

<div role="group" aria-label="Zoom" class="flex shrink-0 items-center" data-repeats>
  <IconButton icon={ZoomOut} size="sm" label="Zoom out" onclick={() => step(-1)} />
  <Button
    variant="ghost"
    size="sm"
    class="w-12 px-0! text-xs! tabular-nums"
    aria-label="{percent}, {other}"
    title={other}
    onclick={() => (zoom = zoom === 'fit' ? 1 : 'fit')}
  >
    {percent}
  </Button>
  <IconButton icon={ZoomIn} size="sm" label="Zoom in" onclick={() => step(1)} />
</div>
