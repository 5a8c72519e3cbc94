<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { requireEngine } from '$lib/engines/store';
  import { phone } from '$lib/ui/kit/media';
  import Progress from '$lib/ui/kit/Progress.svelte';
  import { toast } from '$lib/ui/kit/toast';
  import { rememberedView } from '$lib/ui/preview/remembered-view';
  import type { BytesViewerProps } from '$lib/ui/preview/viewer-types';
  import { readableFile } from '$lib/workspace/files/readable';
  import type { PageList } from '../page-list';
  import { selectedText, wholePage } from '../selection';
  import PdfToolbar from './PdfToolbar.svelte';

  const { path, workspace, file, read, place, onselect, onfail }: BytesViewerProps = $props();

  const closed = new AbortController();
  const remembered = untrack(() => rememberedView(file.id));
  let scroller: HTMLDivElement;
  let list = $state.raw<PageList>();
  /** The share of the engine that has arrived, while it is being downloaded. */
  let downloaded = $state<number>();
  let textIsSelected = false;

  async function open(): Promise<void> {
    await requireEngine('pdf', (share) => (downloaded = share));
    const [{ PageList }, bytes] = await Promise.all([import('../page-list'), read()]);
    list = await PageList.open(bytes, scroller, remembered, closed.signal);
  }

  onMount(() => {
    open().catch((error: unknown) => closed.signal.aborted || onfail(error));
    return () => closed.abort();
  });

  $effect(() => {
    const page = list && remembered.follow(place);
    if (page) list?.goTo(page);
  });
  $effect(() => list?.page.subscribe((page) => (remembered.page = page)));
  $effect(() => list?.zoom.subscribe((zoom) => (remembered.zoom = zoom)));

  function reportSelection(): void {
    const selection = getSelection();
    if (!selection || !scroller.contains(selection.anchorNode)) return;
    const selected = selectedText(selection, scroller);
    // A click on a page clears selected text, but not a whole page that was added.
    if (selected || textIsSelected) onselect(selected);
    textIsSelected = selected !== undefined;
  }

  async function addPage(page: number): Promise<void> {
    onselect(wholePage(await readableFile(workspace, file, closed.signal), page));
    textIsSelected = false;
    // On a phone the composer, which shows the reference, is hidden behind the canvas.
    if (phone.current) toast(`Page ${page} goes with your next message.`);
  }
</script>

<svelte:document onselectionchange={reportSelection} />

<div class="flex h-full min-h-0 flex-col" data-reports-selection>
  {#if list}<PdfToolbar {list} onaddpage={addPage} />{/if}
  <div class="relative min-h-0 grow bg-side">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (A region that scrolls needs the keyboard.) -->
    <div
      bind:this={scroller}
      role="region"
      aria-label="Pages of {path}"
      tabindex="0"
      class="absolute inset-0 touch-pan-x touch-pan-y overflow-x-auto overflow-y-scroll -outline-offset-2"
    >
      <div class="pdf-pages"></div>
    </div>
    {#if !list}
      <div class="absolute inset-0 m-auto h-fit w-48">
        <Progress label="Opening {path}" value={downloaded} />
      </div>
    {/if}
  </div>
</div>
