<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import Segmented from '$lib/ui/kit/fields/Segmented.svelte';
  import Spinner from '$lib/ui/kit/Spinner.svelte';
  import type { BytesViewerProps } from '$lib/ui/preview/viewer-types';
  import { parsePlace } from '../grid/places';
  import { remembered } from '../grid/remembered';
  import { startTableWorker } from '../start-worker';
  import type { SheetTab } from '../table-service';
  import SheetPane from './SheetPane.svelte';

  const { path, file, read, place, onselect, onfail }: BytesViewerProps = $props();

  const { id } = untrack(() => file);
  const memory = remembered(id);
  const worker = startTableWorker();
  let sheets = $state.raw<SheetTab[]>([]);
  let chosen = $state(memory.sheet);
  /** A place that the chosen sheet has yet to go to. */
  let target = $derived(place);

  const sheet = $derived(
    sheets.find(({ name }) => name === chosen) ?? sheets.find(({ hidden }) => !hidden) ?? sheets[0],
  );
  const tabs = $derived(
    sheets.map(({ name, hidden }) => ({ value: name, label: hidden ? `${name} (hidden)` : name })),
  );

  void worker
    .call(async (service) => service.openWorkbook(await read(), navigator.language))
    .then(
      (found) => (sheets = found),
      untrack(() => onfail),
    );

  $effect.pre(() => {
    const named = parsePlace(place?.where)?.sheet;
    if (named !== undefined) chosen = named;
  });
  $effect(() => void (memory.sheet = chosen));
  onDestroy(() => worker.terminate());

  function choose(name: string): void {
    if (name === sheet?.name) return;
    [chosen, target] = [name, undefined];
    onselect(undefined);
  }
</script>

<div class="flex h-full min-h-0 flex-col" data-reports-selection>
  {#if sheet}
    <div class="min-h-0 grow basis-0">
      {#key sheet}
        <SheetPane {worker} fileId={id} name={sheet.name} place={target} {onselect} {onfail} />
      {/key}
    </div>
    <div class="flex shrink-0 border-t bg-side px-2 py-1">
      <Segmented tabs label="Sheets" options={tabs} bind:value={() => sheet.name, choose} />
    </div>
  {:else}
    <div class="grid grow place-items-center"><Spinner label="Reading {path}" /></div>
  {/if}
</div>
