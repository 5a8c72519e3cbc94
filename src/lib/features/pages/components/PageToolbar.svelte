<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Eraser from '@lucide/svelte/icons/eraser';
  import Monitor from '@lucide/svelte/icons/monitor';
  import MoveHorizontal from '@lucide/svelte/icons/move-horizontal';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import type { Snippet } from 'svelte';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { phone } from '$lib/ui/kit/media';
  import ViewerToolbar from '$lib/ui/preview/controls/ViewerToolbar.svelte';
  import type { PageWidth } from '../widths';

  interface Props {
    width: PageWidth;
    /** Absent while the page's scripts have not started. */
    onrestart?: () => void;
    /** The page that a link led here from. */
    previous?: string;
    onback: () => void;
    onclear?: () => void;
    /** The controls at the end. */
    children: Snippet;
  }

  const WIDTHS = [
    { value: 'fill', label: 'Fill the pane', icon: MoveHorizontal },
    { value: 'phone', label: 'Phone width', icon: Smartphone },
    { value: 'desktop', label: 'Desktop width', icon: Monitor },
  ] as const;

  let { width = $bindable(), onrestart, previous, onback, onclear, children }: Props = $props();

  // A phone's pane has that width already, and its toolbar has no room to spare.
  const widths = $derived(WIDTHS.filter(({ value }) => value !== 'phone' || !phone.current));
</script>

<ViewerToolbar>
  <div class="flex items-center gap-0.5 phone:gap-0">
    {#if previous}<IconButton size="sm" icon={ArrowLeft} label="Back to {previous}" onclick={onback} />{/if}
    {#each widths as { value, label, icon } (value)}
      <IconButton size="sm" {icon} {label} pressed={width === value} onclick={() => (width = value)} />
    {/each}
    <span class="mx-1 h-4 border-s phone:hidden"></span>
    <IconButton size="sm" icon={RotateCw} label="Restart page" disabled={!onrestart} onclick={onrestart} />
    {#if onclear}<IconButton size="sm" icon={Eraser} label="Clear page data" onclick={onclear} />{/if}
  </div>
  <div class="ms-auto flex items-center gap-0.5 phone:gap-0">{@render children()}</div>
</ViewerToolbar>
