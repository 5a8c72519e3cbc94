<script lang="ts">
  import Button from '../Button.svelte';
  import Modal from './Modal.svelte';

  const { onanswer }: { onanswer: (discard?: boolean) => void } = $props();

  const TITLE = 'Discard your changes?';

  /** Left to the browser, Escape would also close the dialog below, as this one was opened without a click. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    onanswer();
  }
</script>

<svelte:window {onkeydown} />

<Modal
  label={TITLE}
  onclose={() => onanswer()}
  class="m-auto w-[calc(100vw-2rem)] max-w-88 animate-appear rounded-2xl border bg-raised"
>
  <div class="space-y-1 px-5 py-4.5">
    <h2 class="text-base font-semibold">{TITLE}</h2>
    <p class="text-muted">What you entered has not been saved.</p>
    <div class="flex flex-wrap justify-end gap-2 pt-3">
      <Button onclick={() => onanswer()}>Keep editing</Button>
      <Button variant="danger" onclick={() => onanswer(true)}>Discard</Button>
    </div>
  </div>
</Modal>
