<!-- @component Copies a selection in a reply or a preview as clean rich text. -->
<script lang="ts">
  import { selectedHtml } from '../selected-html';

  function oncopy(event: ClipboardEvent): void {
    const selection = getSelection();
    const isInField = document.activeElement?.matches('input, textarea');
    if (event.defaultPrevented || isInField || !selection || selection.isCollapsed) return;
    const html = selectedHtml(selection.getRangeAt(0));
    if (html === undefined) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', selection.toString());
    if (html) event.clipboardData?.setData('text/html', html);
  }
</script>

<!-- On the window, so that formulas have given way to their source by then. -->
<svelte:window {oncopy} />
