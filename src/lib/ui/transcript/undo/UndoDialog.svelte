<script lang="ts">
  import Button from '../../kit/Button.svelte';
  import Dialog from '../../kit/overlays/Dialog.svelte';

  interface Props {
    paths: string;
    /** What undoing means for the changes that have been pushed, if any has. */
    pushed?: string;
    onanswer: (choice?: 'undo' | 'keep') => void;
  }

  const { paths, pushed, onanswer }: Props = $props();
</script>

<Dialog title="Undo the file changes first?" size="sm" onclose={() => onanswer()}>
  <p class="wrap-anywhere">
    The reply that you are replacing changed {paths}. Every revision is kept either way.
  </p>
  {#if pushed}<p class="mt-3 wrap-anywhere">{pushed}</p>{/if}
  {#snippet footer()}
    <Button onclick={() => onanswer('keep')}>Keep changes</Button>
    <Button variant="primary" onclick={() => onanswer('undo')}>Undo changes</Button>
  {/snippet}
</Dialog>
