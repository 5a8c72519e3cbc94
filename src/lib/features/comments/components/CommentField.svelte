<script lang="ts">
  import type { UnsentText } from '$lib/ui/conversation/unsent-text.svelte';
  import Button from '$lib/ui/kit/Button.svelte';
  import { isSubmitEnter } from '$lib/ui/kit/keys';
  import { isFreeEscape } from '$lib/ui/kit/overlays/escape';
  import { attempt } from '$lib/ui/kit/toast';

  interface Props {
    label: string;
    action: string;
    unsent: UnsentText;
    /** Shows the buttons even while the field is empty. */
    isOpen?: boolean;
    onsubmit: (text: string) => void;
    oncancel: () => void;
  }

  const { label, action, unsent, isOpen = false, onsubmit, oncancel }: Props = $props();

  const text = $derived(unsent.text ?? '');
  let field: HTMLElement;

  /** The buttons may go with the text, so the field takes the focus first. */
  function finish(job: () => void): void {
    field.focus();
    void attempt(job);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isSubmitEnter(event)) {
      event.preventDefault();
      if (text.trim()) finish(() => onsubmit(text));
    } else if (isOpen && !text.trim() && isFreeEscape(event)) {
      event.preventDefault();
      oncancel();
    }
  }
</script>

<div class="flex flex-col gap-1.5">
  <textarea
    bind:this={field}
    bind:value={() => text, (value) => (unsent.text = value)}
    aria-label={label}
    placeholder="{label}…"
    dir="auto"
    rows="1"
    class="input field-sizing-content max-h-40 resize-none touch:py-2.5"
    {onkeydown}></textarea>
  {#if isOpen || text}
    <div class="flex justify-end gap-1.5">
      <Button variant="ghost" size="sm" onclick={() => finish(oncancel)}>Cancel</Button>
      <Button
        variant="primary"
        size="sm"
        disabled={!text.trim()}
        onclick={() => finish(() => onsubmit(text))}
      >
        {action}
      </Button>
    </div>
  {/if}
</div>
