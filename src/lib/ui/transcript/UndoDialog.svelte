<script lang="ts">
  import Button from '../kit/Button.svelte';
  import Dialog from '../kit/overlays/Dialog.svelte';

  const { paths, onanswer }: { paths: string; onanswer: (choice?: 'undo' | 'keep') => void } = $props();
</script>

<Dialog title="Undo the file changes first?" size="sm" onclose={() => onanswer()}>
  <p class="wrap-anywhere">
    The reply that you are replacing changed {paths}. Every revision is kept either way.
  </p>
  {#snippet footer()}
    <Button onclick={() => onanswer('keep')}>Keep changes</Button>
    <Button variant="primary" onclick={() => onanswer('undo')}>Undo changes</Button>
  {/snippet}
</Dialog>
