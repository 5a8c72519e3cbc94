<!-- @component Shows that a conversion is going on. It answers true once `work` ends, and nothing if the user cancels. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import Dialog from '$lib/ui/kit/overlays/Dialog.svelte';
  import Progress from '$lib/ui/kit/Progress.svelte';

  interface Props {
    title: string;
    work: Promise<unknown>;
    onanswer: (ended?: true) => void;
  }

  const { title, work, onanswer }: Props = $props();

  onMount(() => {
    let shown = true;
    void Promise.allSettled([work]).then(() => shown && onanswer(true));
    return () => (shown = false);
  });
</script>

<Dialog {title} size="sm" onclose={() => onanswer()}>
  <Progress label="Converting" />
  {#snippet footer()}<Button onclick={() => onanswer()}>Cancel</Button>{/snippet}
</Dialog>
