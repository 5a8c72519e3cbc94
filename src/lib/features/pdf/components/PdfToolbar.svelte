<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import { Job } from '$lib/ui/kit/job.svelte';
  import { toast } from '$lib/ui/kit/toast';
  import FindField from '$lib/ui/preview/controls/FindField.svelte';
  import PageField from '$lib/ui/preview/controls/PageField.svelte';
  import ViewerToolbar from '$lib/ui/preview/controls/ViewerToolbar.svelte';
  import ZoomControls from '$lib/ui/preview/controls/ZoomControls.svelte';
  import type { PageList } from '../page-list';

  const { list, onaddpage }: { list: PageList; onaddpage: (page: number) => Promise<void> } = $props();

  const { page, zoom, fit, finder } = $derived(list);
  const matches = $derived(finder.matches);
  /** It takes a while if the PDF's text has yet to be extracted. */
  const adding = new Job();
  let query = $state('');

  $effect(() => finder.search(query));

  $effect(() => {
    if (adding.error) toast(adding.error, { kind: 'error' });
  });
</script>

<ViewerToolbar>
  <PageField page={$page} count={list.pdf.numPages} ongo={(number) => list.goTo(number)} />
  <ZoomControls bind:zoom={() => $zoom, (value) => list.setZoom(value)} fit={$fit} />
  <IconButton
    icon={MessageSquarePlus}
    size="sm"
    label="Add page to message"
    busy={adding.busy}
    onclick={() => adding.run(() => onaddpage($page))}
  />
  <FindField bind:query {...$matches} onstep={(direction) => finder.step(direction)} />
</ViewerToolbar>
