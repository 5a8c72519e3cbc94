/** Whether every field in a control's dialog holds a value that it accepts. If not, the first that does not gets the focus. */
export function checkDialogFields(control: Element | undefined): boolean {
  const refused = control?.closest('dialog')?.querySelector<HTMLElement>('input:invalid');
  refused?.focus();
  return !refused;
}
