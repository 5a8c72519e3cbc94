<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus';
  import IconButton from '$lib/ui/kit/IconButton.svelte';
  import FindField from '$lib/ui/preview/controls/FindField.svelte';
  import PageField from '$lib/ui/preview/controls/PageField.svelte';
  import ViewerToolbar from '$lib/ui/preview/controls/ViewerToolbar.svelte';
  import ZoomControls from '$lib/ui/preview/controls/ZoomControls.svelte';
  import type { PageList } from '../page-list';

  const { list, onaddpage }: { list: PageList; onaddpage: (page: number) => void } = $props();

  const { page, zoom, fit, finder } = $derived(list);
  const matches = $derived(finder.matches);
  let query = $state('');

  $effect(() => finder.search(query));
</script>

<ViewerToolbar>
  <PageField page={$page} count={list.pdf.numPages} ongo={(number) => list.goTo(number)} />
  <ZoomControls bind:zoom={() => $zoom, (value) => list.setZoom(value)} fit={$fit} />
  <IconButton
    icon={MessageSquarePlus}
    size="sm"
    label="Add page to message"
    onclick={() => onaddpage($page)}
  />
  <FindField bind:query {...$matches} onstep={(direction) => finder.step(direction)} />
</ViewerToolbar>
