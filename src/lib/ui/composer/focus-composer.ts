/** Puts the keyboard in the composer of the conversation on screen. */
export function focusComposer(): void {
  document.querySelector<HTMLElement>('main textarea[aria-label="Message"]')?.focus();
}
