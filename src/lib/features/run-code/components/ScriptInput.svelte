<script lang="ts">
  import Button from '$lib/ui/kit/Button.svelte';
  import { isSubmitEnter } from '$lib/ui/kit/keys';
  import type { ConsoleView } from './console-view.svelte';
  import { focusPromptIfFree } from './prompt-focus';

  const { view }: { view: ConsoleView } = $props();
  let text = $state('');
  /** A script on another device takes a line only for the prompt that is on show. */
  const ready = $derived(!view.state?.device || view.state.input === 'waiting');

  function onkeydown(event: KeyboardEvent): void {
    view.send({ type: 'keystroke' });
    if (isSubmitEnter(event)) {
      event.preventDefault();
      if (ready) view.send({ type: 'input', text });
      if (ready || text === view.state?.sending) text = '';
    } else if (event.key === 'd' && event.ctrlKey && text === '') {
      event.preventDefault();
      endInput();
    }
  }

  function endInput(): void {
    if (text !== '') view.send({ type: 'input', text });
    view.send({ type: 'input', text: null });
  }
</script>

<div class="flex shrink-0 items-end gap-2 px-3 pb-3">
  <!-- A text area keeps the line breaks of pasted text. -->
  <textarea
    aria-label="Script input"
    placeholder={ready ? 'Type, then press Enter' : 'Wait for the next prompt'}
    rows="1"
    autocapitalize="off"
    spellcheck="false"
    enterkeyhint="send"
    class="input field-sizing-content h-auto max-h-24 min-h-8 grow resize-none py-1 font-mono touch:min-h-11 touch:py-2.5"
    style:-webkit-text-security={view.state?.secret ? 'disc' : undefined}
    bind:value={text}
    oninput={() => view.send({ type: 'keystroke' })}
    {onkeydown}
    {@attach focusPromptIfFree}></textarea>
  <Button title="End input (EOF)" disabled={!ready && text !== ''} onclick={endInput}>End input</Button>
</div>
