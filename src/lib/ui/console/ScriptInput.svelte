<script lang="ts">
  import Button from '../kit/Button.svelte';
  import { isSubmitEnter } from '../kit/keys';
  import type { ConsoleView } from './console-view.svelte';

  const { view }: { view: ConsoleView } = $props();
  let text = $state('');

  function onkeydown(event: KeyboardEvent): void {
    view.send({ type: 'keystroke' });
    if (isSubmitEnter(event)) {
      event.preventDefault();
      view.send({ type: 'input', text });
      text = '';
    } else if (event.key === 'd' && event.ctrlKey && text === '') {
      event.preventDefault();
      endInput();
    }
  }

  function endInput(): void {
    if (text !== '') view.send({ type: 'input', text });
    view.send({ type: 'input', text: null });
  }

  /** A script that asks does not take the keyboard from someone who is writing a message. */
  function offerFocus(field: HTMLElement): void {
    if (!document.activeElement?.matches('textarea, input')) field.focus();
  }
</script>

<div class="flex shrink-0 items-end gap-2 px-3 pb-3">
  <!-- A text area keeps the line breaks of pasted text. -->
  <textarea
    aria-label="Script input"
    placeholder="Type, then press Enter"
    rows="1"
    autocapitalize="off"
    spellcheck="false"
    enterkeyhint="send"
    class="input field-sizing-content h-auto max-h-24 min-h-8 grow resize-none py-1 font-mono touch:min-h-11 touch:py-2.5"
    bind:value={text}
    oninput={() => view.send({ type: 'keystroke' })}
    {onkeydown}
    {@attach offerFocus}></textarea>
  <Button title="End input (EOF)" onclick={endInput}>End input</Button>
</div>
