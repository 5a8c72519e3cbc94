import { fileAt, readerOf } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import { toast } from '../kit/toast';
import type { MarkdownHost } from '../markdown/host';
import { markdownHost } from '../preview/markdown-host';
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
