<!-- @component A CSV or TSV file that the editor can take. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { TextViewerProps } from '$lib/ui/preview/viewer-types';
  import { remembered } from '../grid/remembered';
  import { startTableWorker } from '../start-worker';
  import { CellEditor } from './cell-editor.svelte';
  import { GridState } from './grid-state.svelte';
  import TablePane from './TablePane.svelte';

  const props: TextViewerProps = $props();

  const worker = startTableWorker();
  const memory = untrack(() => remembered(props.source.id));
  const grid = new GridState(worker, memory, (error) => props.onfail(error));
  const editor = untrack(() => new CellEditor(grid, props));
  onDestroy(() => worker.terminate());
</script>

<TablePane {grid} {editor} label={props.path} place={props.place} onselect={props.onselect} />
