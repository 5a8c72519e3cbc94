import { withModel } from '$lib/agent/members';
import { changesIn } from '$lib/domain/conversation/folds';
import type { ReplyItem, TranscriptItem, UserItem } from '$lib/domain/conversation/transcript';
import type { FileChange } from '$lib/domain/files';
import type { ModelRef } from '$lib/domain/models';
import type { Session } from '$lib/workspace/session';
import { showDialog } from '../kit/overlays/show-dialog';
import { toast } from '../kit/toast';
import type { ConversationView } from '../state/view.svelte';
import UndoDialog from './UndoDialog.svelte';

function pathsOf(changes: FileChange[]): string {
  return new Intl.ListFormat('en').format(new Set(changes.map(({ path }) => path)));
}

export async function undoChanges({ workspace }: Session, changes: FileChange[]): Promise<void> {
  const erased = changes.filter(({ id, before }) => before !== null && !workspace.get(id));
  const rest = changes.filter((change) => !erased.includes(change));
  const blocked = await workspace.undo(rest);
  const outcomes = [
    blocked.length > 0
      ? `Some of those lines in ${pathsOf(blocked)} have changed since, and were kept. Open the file to review them.`
      : rest.length > 0 && `Undid the changes to ${pathsOf(rest)}.`,
    erased.length > 0 && `${pathsOf(erased)} cannot come back, since Deleted files was emptied.`,
  ];
  toast(outcomes.filter(Boolean).join(' '));
}

/** Offers to undo what the item and everything after it did to files. False if the user backs out. */
async function clearTheWay({ session }: ConversationView, item: TranscriptItem): Promise<boolean> {
  const path = session.conversation.path.value;
  const changes = changesIn(path.slice(path.findIndex(({ id }) => id === item.id)));
  const choice = changes.length > 0 ? await showDialog(UndoDialog, { paths: pathsOf(changes) }) : 'keep';
  if (choice === 'undo') await undoChanges(session, changes);
  return choice !== undefined;
}

/** Sends another version of a message. False if the user backs out. */
export async function editMessage(view: ConversationView, item: UserItem, text: string): Promise<boolean> {
  const { requestForEdit } = await import('$lib/agent/resend');
  const request = await requestForEdit(view.app, view.session, item.event, text);
  if (!(await clearTheWay(view, item))) return false;
  view.request(request);
  return true;
}

/** Asks for another version of a reply. Another model stays chosen afterwards. */
export async function regenerate(view: ConversationView, item: ReplyItem, model?: ModelRef): Promise<void> {
  if (!(await clearTheWay(view, item))) return;
  if (model) view.session.conversation.meta.update(withModel(model, item.author, view.meta, view.settings));
  view.request({ kind: 'resume', after: item.after });
}

/** Copying takes a moment, in which the button can be pressed again. */
const branching = new WeakSet<ConversationView>();

export async function branchFrom(view: ConversationView, item: UserItem | ReplyItem): Promise<void> {
  if (branching.has(view)) return;
  branching.add(view);
  try {
    const { openBranch } = await import('./open-branch');
    await openBranch(view, item);
  } finally {
    branching.delete(view);
  }
}
