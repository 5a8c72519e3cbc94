import { fileAt } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { toast } from '../kit/toast';
import { filesView } from './files-view.svelte';

/** Follows a link to a workspace file, by default into the Files drawer. */
export function followLink(
  workspace: Workspace,
  path: string,
  show = (id: string): void => filesView.show(id),
): void {
  const file = fileAt(workspace, path);
  if (file) show(file.id);
  else toast(`There is no file named ${path}.`);
}
