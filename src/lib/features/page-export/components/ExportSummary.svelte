<!-- @component Tells what an exported file holds, what it may reach, and what will not work in it. -->
<script lang="ts">
  import { formatCount } from '$lib/ui/kit/format';
  import type { PageExport } from '../export-page';
  import FileList from './FileList.svelte';

  interface Props {
    file: PageExport;
    onchange: (path: string, included: boolean) => void;
  }

  const { file, onchange }: Props = $props();

  const { hosts, addresses } = $derived(file.network);
  const LIST = 'mt-1 list-disc space-y-0.5 ps-5 wrap-anywhere';
  let adding = $state(false);
  let changed = $state<string>();

  function change(path: string, included: boolean): void {
    changed = path;
    onchange(path, included);
  }
</script>

<section>
  <h3 class="font-medium">Embedded files</h3>
  <p class="mb-1 text-muted">
    Whoever gets the file can read these. The data that the page has stored stays here.
  </p>
  <FileList label="Embedded files" files={file.files} {changed} onchange={change} />
  {#if file.others.length > 0}
    <details bind:open={adding}>
      <summary class="w-fit cursor-pointer py-1 text-muted touch:py-3">
        {formatCount(file.others.length, 'other file')} in the workspace, not embedded
      </summary>
      {#if adding}<FileList label="Other files" files={file.others} {changed} onchange={change} />{/if}
    </details>
  {/if}
</section>

<section>
  <h3 class="font-medium">Network</h3>
  {#if hosts.length + addresses.length === 0}
    <p class="text-muted">No host is allowed.</p>
  {:else}
    <p class="text-muted">The page can reach only these, and can send them what it holds.</p>
    <ul aria-label="Allowed hosts" class={LIST}>
      {#each [...hosts, ...addresses] as allowed (allowed)}<li>{allowed}</li>{/each}
    </ul>
  {/if}
</section>

{#if file.notes.length > 0}
  <section>
    <h3 class="font-medium">What will not work</h3>
    <ul class={[LIST, 'text-muted']}>
      {#each file.notes as note (note)}<li>{note}</li>{/each}
    </ul>
  </section>
{/if}
