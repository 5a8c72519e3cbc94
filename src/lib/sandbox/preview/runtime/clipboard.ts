/** Chromium denies a sandboxed frame the Clipboard API. The older command works there, and also only after a click or key. */
export function provideClipboard(): void {
  // A host without HTTPS has no Clipboard API.
  if (!isSecureContext) return;
  navigator.clipboard.writeText = (text) => {
    function fill(event: ClipboardEvent): void {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    addEventListener('copy', fill, true);
    const isCopied = document.execCommand('copy');
    removeEventListener('copy', fill, true);
    return isCopied
      ? Promise.resolve()
      : Promise.reject(new DOMException('A page can copy only after a click or key.', 'NotAllowedError'));
  };
}
