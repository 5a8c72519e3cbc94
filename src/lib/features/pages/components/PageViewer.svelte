<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import Minimize from '@lucide/svelte/icons/minimize-2';
  import { onDestroy, untrack } from 'svelte';
  import { getPreviewedFile } from '$lib/ui/canvas/previewed-file';
  import Button from '$lib/ui/kit/Button.svelte';
  import { phone } from '$lib/ui/kit/media';
  import { isFreeEscape } from '$lib/ui/kit/overlays/escape';
  import { attempt } from '$lib/ui/kit/toast';
  import type { TextViewerProps } from '$lib/ui/preview/viewer-types';
  import Slot from '$lib/ui/Slot.svelte';
  import type { PageWidth } from '../widths';
  import PageConsole from './PageConsole.svelte';
  import PageNotices from './PageNotices.svelte';
  import PagePlaceholder from './PagePlaceholder.svelte';
  import PageToolbar from './PageToolbar.svelte';
  import SelectElement from './SelectElement.svelte';
  import SelectHint from './SelectHint.svelte';
  import { ShownPage } from './shown-page.svelte';
  import './slots';
  import Stage from './Stage.svelte';

  const props: TextViewerProps = $props();

  const open = getPreviewedFile();
  const page = untrack(() => new ShownPage(props, open));
  const logged = page.log.state;
  let width = $state<PageWidth>('fill');
  let fullScreen = $state(false);

  onDestroy(() => page.close());

  /** Lifts the viewer into the top layer. Moving it in the document would restart the page. */
  function coverWindow(root: HTMLElement): () => void {
    root.popover = 'manual';
    root.showPopover();
    return () => (root.popover = null);
  }
</script>

<svelte:window onkeydown={(event) => fullScreen && isFreeEscape(event) && (fullScreen = false)} />

<div
  class="@container flex size-full flex-col bg-page text-ink open:px-[env(safe-area-inset-left)] open:pt-[env(safe-area-inset-top)] open:pb-[env(safe-area-inset-bottom)]"
  {@attach fullScreen && coverWindow}
>
  <PageToolbar
    bind:width
    onrestart={page.scripts ? () => page.restart() : undefined}
    previous={page.status.previous}
    onback={() => page.live.back()}
    onclear={page.status.hasData ? () => attempt(() => page.clearData()) : undefined}
  >
    {#if !fullScreen}
      {#if open}<SelectElement picker={page.picker} disabled={page.awaitsRun || page.status.held} />{/if}
      <Slot
        name="pageToolbar"
        props={{ source: props.source, path: page.path, text: page.text, live: page.live }}
      />
    {/if}
    <!-- On a wider screen the canvas's header has this button. -->
    {#if fullScreen || phone.current || !open}
      <Button
        size="sm"
        variant={fullScreen ? 'secondary' : 'ghost'}
        icon={fullScreen ? Minimize : Maximize}
        onclick={() => (fullScreen = !fullScreen)}
      >
        {#if fullScreen}Exit full screen{:else}<span class="sr-only">Full screen</span>{/if}
      </Button>
    {/if}
  </PageToolbar>
  <PageNotices {page} />
  <Stage choice={width} empty={page.isEmpty} show={(container) => page.show(container)}>
    <PagePlaceholder {page} />
    <SelectHint picker={page.picker} />
  </Stage>
  {#if page.scripts || $logged.lines.length > 0}
    <PageConsole
      log={page.log}
      unfinished={!!open?.view.run}
      onlocation={open && ((location) => page.showSource(location))}
      onfix={open && ((errors) => attempt(() => page.askToFix(errors)))}
    />
  {/if}
</div>
