<!-- @component Lists what a conversion could not carry over, where that is too much for a toast. -->
<script lang="ts">
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';

  interface Props {
    headline: string;
    notes: string[];
    onanswer: (answer?: undefined) => void;
  }

  const { headline, notes, onanswer }: Props = $props();
</script>

<Dialog title="Notes on the conversion" description={headline} size="sm" onclose={() => onanswer()}>
  <ul class="list-disc space-y-1 ps-5 wrap-anywhere">
    {#each notes as note (note)}<li>{note}</li>{/each}
  </ul>
</Dialog>
