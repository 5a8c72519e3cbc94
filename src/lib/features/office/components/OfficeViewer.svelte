<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import { onMount, untrack } from 'svelte';
  import { fileKindOf } from '$lib/domain/file-kinds';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { phone } from '$lib/ui/kit/media';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import { colourScheme, themeColours } from '$lib/ui/kit/theme-colours';
  import { toast } from '$lib/ui/kit/toast';
  import FindField from '$lib/ui/preview/controls/FindField.svelte';
  import PageField from '$lib/ui/preview/controls/PageField.svelte';
  import ViewerToolbar from '$lib/ui/preview/controls/ViewerToolbar.svelte';
  import ZoomControls from '$lib/ui/preview/controls/ZoomControls.svelte';
  import { rememberedView } from '$lib/ui/preview/remembered-view';
  import type { BytesViewerProps } from '$lib/ui/preview/viewer-types';
  import { FORMATS, openOfficeFrame, type Report } from '../office-frame';
  import type { ToFrame } from '../protocol';

  const { path, file, read, place, onselect, onfail }: BytesViewerProps = $props();

  const format = $derived(fileKindOf({ path })?.id === 'pptx' ? 'pptx' : 'docx');
  const { unit } = $derived(FORMATS[format]);

  const remembered = untrack(() => rememberedView(file.id));
  let container: HTMLElement;
  let send = $state<(command: ToFrame) => void>();
  let view = $state.raw<Report<'view'>>();
  let matches = $state.raw<Report<'matches'>>({ index: 0 });
  let downloaded = $state<number>();
  let query = $state('');

  async function open(signal: AbortSignal): Promise<void> {
    send = await openOfficeFrame(await read(), format, {
      container,
      title: `${unit}s of ${path}`,
      start: remembered,
      signal,
      ondownload: (share) => (downloaded = share),
      onview(latest) {
        view = latest;
        remembered.page = latest.wanted ?? latest.page;
        remembered.zoom = latest.zoom;
      },
      onmatches: (latest) => (matches = latest),
      onselect: (selection) => onselect(selection),
      onshortcut: repeatShortcut,
      onfail,
    });
  }

  function repeatShortcut(name: 'find' | 'escape'): void {
    const keys = name === 'find' ? { key: 'f', ctrlKey: true } : { key: 'Escape' };
    container.dispatchEvent(new KeyboardEvent('keydown', { ...keys, bubbles: true, cancelable: true }));
  }

  function addPage(page: number): void {
    send?.({ kind: 'select-page' });
    // On a phone the composer, which shows the reference, is hidden behind the canvas.
    if (phone.current) toast(`${unit} ${page} goes with your next message.`);
  }

  onMount(() => {
    const closed = new AbortController();
    open(closed.signal).catch((error: unknown) => closed.signal.aborted || onfail(error));
    return () => closed.abort();
  });

  $effect(() => send?.({ kind: 'theme', scheme: colourScheme(), colours: themeColours() }));
  $effect(() => send?.({ kind: 'find', query }));
  $effect(() => {
    const page = send && remembered.follow(place);
    if (page) send?.({ kind: 'go', page });
  });
</script>

<div class="flex h-full min-h-0 flex-col" data-reports-selection>
  <ViewerToolbar>
    {#if view}
      {const { page, pages, zoom, fit } = $derived(view)}
      <PageField label={unit} {page} count={pages} ongo={(page) => send?.({ kind: 'go', page })} />
      <ZoomControls bind:zoom={() => zoom, (zoom) => send?.({ kind: 'zoom', zoom })} {fit} />
      <IconButton
        icon={MessageSquarePlus}
        size="sm"
        label="Add {unit.toLowerCase()} to message"
        onclick={() => addPage(page)}
      />
      <FindField
        bind:query
        count={matches.count}
        index={matches.index}
        onstep={(direction) => send?.({ kind: 'step', direction })}
      />
    {/if}
  </ViewerToolbar>
  <div class="relative min-h-0 grow bg-side">
    <div bind:this={container} class={['absolute inset-0', !view && 'opacity-0']}></div>
    {#if !view}
      <div class="absolute inset-0 m-auto h-fit w-48">
        <Progress label="Opening {path}" value={downloaded} />
      </div>
    {/if}
  </div>
</div>
