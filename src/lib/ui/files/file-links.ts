import { fileAt } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { toast } from '../kit/toast';

/** Follows a link to a workspace file. */
export function followLink(workspace: Workspace, path: string, show: (id: string) => void): void {
  const file = fileAt(workspace, path);
  if (file) show(file.id);
  else toast(`There is no file named ${path}.`);
}
