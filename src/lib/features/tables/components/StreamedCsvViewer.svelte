<!-- @component A CSV or TSV file that is too large to edit, or is not UTF-8. -->
<script lang="ts">
  import { onDestroy, onMount, untrack } from 'svelte';
  import type { BytesViewerProps } from '$lib/ui/preview/viewer-types';
  import { openStream } from '../csv-sources';
  import { remembered } from '../grid/remembered';
  import { startTableWorker } from '../start-worker';
  import { GridState } from './grid-state.svelte';
  import TablePane from './TablePane.svelte';

  const { path, file, stream, place, onselect, onfail }: BytesViewerProps = $props();

  const { id, revision } = untrack(() => file);
  const worker = startTableWorker();
  const grid = new GridState(worker, remembered(id), (error) => onfail(error));
  let progress = $state(0);

  onMount(() => {
    const onprogress = (bytes: number): void => void (progress = bytes / revision.size);
    const streamed = { path, isUtf8: !revision.binary, onprogress };
    return grid.ask(
      async () => openStream(grid.client, await stream(), streamed),
      () => undefined,
    );
  });
  onDestroy(() => worker.terminate());
</script>

<TablePane {grid} label={path} {progress} {place} {onselect} />
