import Copy from '@lucide/svelte/icons/copy';
import FolderInput from '@lucide/svelte/icons/folder-input';
import { messageOf } from '$lib/base/errors';
import type { WorkspaceFile } from '$lib/domain/files';
import { normalisePath } from '$lib/domain/paths';
import { planPruning, prune } from '$lib/workspace/files/prune';
import { needsExtracting } from '$lib/workspace/files/readable';
import { isProjectFile, moveToProject } from '$lib/workspace/projects';
import type { Session } from '$lib/workspace/session';
import { REMAINING_COPIES } from '../files/deleted-actions';
import { fileMenu } from '../files/file-actions';
import { formatBytes, formatCount } from '../kit/format';
import { confirm, promptText } from '../kit/overlays/ask';
import { toast } from '../kit/toast';
import type { MenuItem } from '../kit/types';
import type { ConversationView } from '../state/view.svelte';
import type { OpenFile } from './open-file.svelte';

export async function askForCanvas(session: Session): Promise<void> {
  const path = await promptText({
    title: 'New canvas',
    message: 'The extension sets the language, as in notes.md or report.py.',
    label: 'File name',
    action: 'Create',
    value: session.workspace.freePath('untitled.md'),
    validate(input) {
      try {
        normalisePath(input);
      } catch (error) {
        return messageOf(error);
      }
    },
  });
  if (path) await session.newCanvas(path);
}

export function fileItems({ app, session, meta }: ConversationView, file: WorkspaceFile): MenuItem[] {
  const { workspace } = session;
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(await workspace.readText(file.id));
    toast(`Copied the text of ${file.path}`);
  }
  return [
    !needsExtracting(file) && { label: 'Copy text', icon: Copy, onselect: copy },
    meta.project !== undefined &&
      !isProjectFile(session, file) && {
        label: 'Move to project',
        icon: FolderInput,
        onselect: () => moveToProject(app.sessions, session, file.id),
      },
    ...fileMenu(workspace, file),
  ];
}

/** An editable file can be pruned even with one revision, since its live text remembers what was typed and deleted. */
export function canPrune({ revisions, editable }: OpenFile): boolean {
  return editable || revisions.length > 1;
}

/** Asks before pruning. If the file changes while the dialog is open, it asks again, since more would be deleted. */
export async function askToPrune(open: OpenFile, isChanged = false): Promise<void> {
  const { workspace, id, file } = open;
  const { old, proposals } = await planPruning(workspace, id);
  const size = formatBytes(old.reduce((sum, { size }) => sum + size, 0));
  const history =
    old.length > 0
      ? `${formatCount(old.length, 'revision')} of ${file.path} (${size})`
      : `all text that was removed from ${file.path}`;
  const offered =
    proposals.length > 0 ? ` and ${formatCount(proposals.length, 'change')} not yet reviewed` : '';
  const kept =
    workspace.proposals(id).length > proposals.length
      ? 'the present text and the changes from elsewhere that await your review are'
      : 'the present text is';
  const agreed = await confirm({
    title: isChanged ? 'The file has changed meanwhile. Prune it still?' : 'Prune old revisions?',
    message: `This deletes ${history}${offered} for good, on this device and on any that sync with it. Only ${kept} kept.\n\n${REMAINING_COPIES}`,
    action: 'Prune',
    danger: true,
  });
  if (agreed && !(await prune(workspace, id, { old, proposals }))) await askToPrune(open, true);
}
