import { toast } from '$lib/ui/kit/toast';
import type { MarkdownHost } from '$lib/ui/markdown/host';
import { markdownHost } from '$lib/ui/preview/markdown-host';
import { fileAt, readerOf } from '$lib/workspace/lookup';
import type { Workspace } from '$lib/workspace/workspace';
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

/** Makes the links and images that name workspace files work, in a reply or in the file at `from`. */
export function fileLinks(workspace: Workspace, from = ''): MarkdownHost {
  return markdownHost(from, readerOf(workspace), (path) => followLink(workspace, path));
}
