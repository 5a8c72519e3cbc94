/** The questions that come before changes to files are undone. */
import type { FileChange } from '$lib/domain/files';
import type { Session } from '$lib/workspace/session';
import { canUndo, pushedChanges } from '$lib/workspace/undoable';
import { pathsOf, undoChanges } from '../../files/undo-changes';
import { confirm } from '../../kit/overlays/ask';
import { showDialog } from '../../kit/overlays/show-dialog';
import UndoDialog from './UndoDialog.svelte';

function describePushed({ workspace }: Session, changes: FileChange[]): string | undefined {
  const pushed = pushedChanges(workspace, changes);
  if (pushed.length === 0) return undefined;
  const which = pushed.length === changes.length ? 'These changes' : `The changes to ${pathsOf(pushed)}`;
  return `${which} have been pushed. The commit stays on the host, and undoing them makes a new uncommitted change.`;
}

/** Undoes changes, and asks first if any has been pushed. */
export async function undoOrAsk(session: Session, changes: FileChange[]): Promise<void> {
  const message = describePushed(session, changes);
  if (message && !(await confirm({ title: 'Undo pushed changes?', message, action: 'Undo changes' }))) return;
  await undoChanges(session, changes);
}

/** Offers to undo the changes of replies that are about to be replaced. False if the user backs out. */
export async function offerUndo(session: Session, changes: FileChange[]): Promise<boolean> {
  await session.workspace.checkpoint();
  if (!(await canUndo(session.workspace, changes))) return true;
  const props = { paths: pathsOf(changes), pushed: describePushed(session, changes) };
  const choice = await showDialog(UndoDialog, props);
  if (choice === 'undo') await undoChanges(session, changes);
  return choice !== undefined;
}
