import Copy from '@lucide/svelte/icons/copy';
import { messageOf } from '$lib/domain/errors';
import type { WorkspaceFile } from '$lib/domain/files';
import { normalisePath } from '$lib/domain/paths';
import { fileMenu } from '$lib/ui/files/file-actions';
import { promptText } from '$lib/ui/kit/ask';
import { toast } from '$lib/ui/kit/toast';
import type { MenuItem } from '$lib/ui/kit/types';
import type { Session } from '$lib/workspace/session';
import type { Workspace } from '$lib/workspace/workspace';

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

export function fileItems(workspace: Workspace, file: WorkspaceFile): MenuItem[] {
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(await workspace.readText(file.id));
    toast(`Copied the text of ${file.path}`);
  }
  return [
    !file.revision.binary && { label: 'Copy text', icon: Copy, onselect: copy },
    ...fileMenu(workspace, file),
  ];
}
