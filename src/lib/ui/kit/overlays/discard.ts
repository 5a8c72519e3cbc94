import { holdsUnsaved } from '../unsaved';
import { showDialog } from './show-dialog';

/** Whether the user gives up what they have entered. False at once while the question is already open. */
export async function confirmDiscard(): Promise<boolean> {
  return !!(await showDialog((await import('./DiscardDialog.svelte')).default, {}));
}

/** Closes a dialog, but asks first if that would lose input. */
export async function closeUnlessUnsaved(dialog: Element | undefined, close: () => void): Promise<void> {
  if (!dialog || !holdsUnsaved(dialog) || (await confirmDiscard())) close();
}
