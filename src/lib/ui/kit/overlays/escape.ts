import { isComposing } from '../keys';

/** Whether this is a press of Escape that nothing else has a use for: no control, menu or modal dialog. */
export function isFreeEscape(event: KeyboardEvent): boolean {
  if (event.key !== 'Escape' || event.defaultPrevented || isComposing(event)) return false;
  return !document.querySelector(':modal, [popover=auto]:popover-open');
}
