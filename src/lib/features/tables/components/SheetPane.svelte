<!-- @component One sheet of the workbook that the worker has open. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { ViewerProps } from '$lib/ui/preview/viewer-types';
  import { remembered } from '../grid/remembered';
  import type { TableWorker } from '../table-client';
  import { GridState } from './grid-state.svelte';
  import TablePane from './TablePane.svelte';

  interface Props extends Omit<ViewerProps, 'path'> {
    worker: TableWorker;
    fileId: string;
    name: string;
  }

  const props: Props = $props();

  const { worker, fileId, name, onfail } = untrack(() => ({ ...props }));
  const grid = new GridState(worker, remembered(fileId, name), onfail);
  void grid.client.open({ open: (service) => service.openSheet(name) });
</script>

<TablePane {grid} label={name} place={props.place} onselect={props.onselect} />
