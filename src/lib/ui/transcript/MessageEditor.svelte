<script lang="ts">
  import Button from '../kit/Button.svelte';
  import { isComposing, isSubmitEnter } from '../kit/keys';
  import { confirmDiscard } from '../kit/overlays/discard';

  interface Props {
    text: string;
    original: string;
    focused: boolean;
    onsave: (text: string) => void;
    oncancel: () => void;
  }

  let { text = $bindable(), original, focused, onsave, oncancel }: Props = $props();

  async function escape(event: KeyboardEvent): Promise<void> {
    // Otherwise the same press of Escape would close the confirmation dialog.
    event.preventDefault();
    if (text === original || (await confirmDiscard())) oncancel();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !isComposing(event)) void escape(event);
    if (!isSubmitEnter(event) || event.shiftKey) return;
    event.preventDefault();
    if (text.trim()) onsave(text);
  }
</script>

<div class="mb-2 w-full rounded-2xl border border-edge bg-raised p-2 focus-within:border-accent">
  <textarea
    {@attach (field) => void (focused && field.focus())}
    bind:value={text}
    {onkeydown}
    aria-label="Edit message"
    dir="auto"
    rows="3"
    class="field-sizing-content max-h-80 w-full resize-none px-1.5 py-1 text-base outline-none"></textarea>
  <div class="flex justify-end gap-2">
    <Button variant="ghost" onclick={oncancel}>Cancel</Button>
    <Button variant="primary" disabled={!text.trim()} onclick={() => onsave(text)}>Save and send</Button>
  </div>
</div>
