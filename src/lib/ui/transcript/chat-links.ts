import { linkedFile } from '$lib/workspace/delivered-files';
import { toast } from '../kit/toast';
import type { MarkdownHost } from '../markdown/host';
import { markdownHost } from '../preview/markdown-host';
import type { ConversationView } from '../state/view.svelte';

/** Makes the links and pictures that name files work, in a reply or in the file at `from`. A link opens the canvas. */
export function chatLinks(view: ConversationView, from = ''): MarkdownHost {
  const { workspace, conversation } = view.session;
  return markdownHost(
    from,
    async (path) => {
      const file = linkedFile(workspace, conversation.path.value, path);
      return file && workspace.read(file.id);
    },
    (path, place) => {
      const file = linkedFile(workspace, conversation.path.value, path);
      if (file) view.showFile(file.id, place);
      else toast(`There is no file named ${path}.`);
    },
  );
}
