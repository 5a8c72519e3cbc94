import { withHandle } from '$lib/base/pool';
import type { Workspace } from '$lib/workspace/files/workspace';

/** Types at the end of a file, which is made empty if it is missing. Only this makes text the user's own. Gives the file's id. */
export async function typeIn(workspace: Workspace, path: string, text: string) {
  const { id } = workspace.find(path) ?? (await workspace.write(path, '', { author: 'user' })).change;
  await withHandle(workspace.openCanvas(id), async (canvas) => {
    canvas.text.insert(canvas.text.length, text);
    await workspace.checkpoint();
  });
  return id;
}
