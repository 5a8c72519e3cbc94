import { absentAt, obtainFile } from '$lib/workspace/checkout/download/lookup';
import { fileAt } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { idleUntil } from '../kit/actions';
import { attempt, toast } from '../kit/toast';

/** Follows a link to a workspace file. A repository's absent file is downloaded first. */
export function followLink(workspace: Workspace, path: string, show: (id: string) => void): void {
  const file = fileAt(workspace, path);
  if (file) show(file.id);
  else if (absentAt(workspace, path))
    void attempt(async () => {
      const obtained = await idleUntil(obtainFile(workspace, path));
      if (obtained) show(obtained.id);
    });
  else toast(`There is no file named ${path}.`);
}
