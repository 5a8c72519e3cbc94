<!-- @component The button that attaches files. It also attaches files dropped anywhere that does not handle drops. -->
<script lang="ts">
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import { droppedFiles, holdsFiles } from '../files/choose';
  import IconButton from '../kit/IconButton.svelte';

  const { onfiles }: { onfiles: (files: File[]) => void } = $props();

  let input: HTMLInputElement;
  let dragging = $state(false);

  function ondragover(event: DragEvent): void {
    const free = !event.defaultPrevented && !document.querySelector(':modal');
    dragging = holdsFiles(event) && free;
    if (dragging) event.preventDefault();
  }

  function ondrop(event: DragEvent): void {
    dragging = false;
    onfiles(droppedFiles(event));
  }

  function onchange(): void {
    onfiles([...(input.files ?? [])]);
    input.value = '';
  }
</script>

<svelte:window {ondragover} {ondrop} ondragleave={(event) => event.relatedTarget ?? (dragging = false)} />

<input bind:this={input} type="file" multiple hidden {onchange} />
<IconButton icon={Paperclip} label="Attach files" onclick={() => input.click()} />
{#if dragging}
  <div
    class="pointer-events-none absolute inset-0 z-10 grid place-items-center rounded-2xl border border-dashed border-accent bg-soft font-medium text-accent"
  >
    Drop to attach
  </div>
{/if}
