import { obtainQuietly } from '$lib/workspace/checkout/download/lookup';
import { linkedFile } from '$lib/workspace/delivered-files';
import { followLink } from '../files/file-links';
import type { MarkdownHost } from '../markdown/host';
import { markdownHost } from '../preview/markdown-host';
import type { ConversationView } from '../state/view.svelte';

/** Makes the links and pictures that name files work, in a reply or in the file at `from`. A link opens the canvas. */
export function chatLinks(view: ConversationView, from = ''): MarkdownHost {
  const { workspace, conversation } = view.session;
  return markdownHost(
    from,
    async (path) => {
      const file =
        linkedFile(workspace, conversation.path.value, path) ?? (await obtainQuietly(workspace, path));
      return file && workspace.read(file.id);
    },
    (path, place) => {
      const file = linkedFile(workspace, conversation.path.value, path);
      if (file) view.showFile(file.id, place);
      else followLink(workspace, path, (id) => view.showFile(id, place));
    },
  );
}
