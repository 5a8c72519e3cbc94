import { Facet, type EditorState } from '@codemirror/state';
import type { FormattedFile } from '$lib/ui/canvas/editor/formatting';
import type { MarkdownHost } from '$lib/ui/markdown/host';
import { markdownHost } from '$lib/ui/preview/markdown-host';
import { readerOf } from '$lib/workspace/checkout/download/lookup';

/** The file that the editor shows, with the host that the components of `ui/markdown/` take. */
export const formattedFile = Facet.define<FormattedFile, FormattedFile & { host: MarkdownHost }>({
  combine: ([file]) =>
    (file && { ...file, host: markdownHost(file.path, readerOf(file.workspace), file.follow) }) as never,
});

export function hostOf(state: EditorState): MarkdownHost {
  return state.facet(formattedFile).host;
}
