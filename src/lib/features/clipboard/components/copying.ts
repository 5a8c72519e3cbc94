/** Puts rich text on the clipboard, beside the Markdown that the editor copies or cuts. */
import type { Extension, Text } from '@codemirror/state';
import { ViewPlugin } from '@codemirror/view';
import { parseMarkdown } from '$lib/markdown/parse';
import { writeClipboard } from '$lib/ui/kit/clipboard';
import { readerOf } from '$lib/workspace/checkout/download/lookup';
import type { Destination } from '../pictures';
import { isLiteral } from '../place';
import { richText } from '../rich-text';
import { standingAlone } from '../standing-alone';

const MAY_HAVE_PICTURES = /!\[|mermaid/;

/** Pictures take longer to read than a copy may last, so the clipboard is written again once they are there. */
function addPictures(text: string, source: string, { workspace, path }: Destination): void {
  const later = new AbortController();
  for (const type of ['copy', 'cut'])
    addEventListener(type, () => later.abort(), { capture: true, signal: later.signal });
  const html = import('../illustrated').then(({ illustratedText }) =>
    illustratedText({ path, text: source, readFile: readerOf(workspace) }, later.signal),
  );
  // If that fails, the text without its pictures is still on the clipboard.
  void writeClipboard(text, html)
    .catch(() => undefined)
    .finally(() => later.abort());
}

export function copying(destination: () => Destination): Extension {
  return ViewPlugin.define((editor) => {
    const listening = new AbortController();
    const { signal } = listening;
    /** The whole text as it was before a cut. It is undefined if what is copied is not prose. */
    let whole: Text | undefined;
    const before = ({ target }: Event): void => {
      const { state, contentDOM } = editor;
      const isProse = contentDOM.contains(target as Node) && !isLiteral(state, state.selection.main);
      whole = isProse ? state.doc : undefined;
    };
    const after = ({ clipboardData, defaultPrevented }: ClipboardEvent): void => {
      const text = clipboardData?.getData('text/plain');
      if (!whole || !defaultPrevented || !text) return;
      const source = standingAlone(text, whole.toString());
      clipboardData?.setData('text/html', richText(parseMarkdown(source)));
      if (MAY_HAVE_PICTURES.test(text)) addPictures(text, source, destination());
    };
    // The editor's own handler, which runs between these two, empties the clipboard first.
    for (const type of ['copy', 'cut'] as const) {
      editor.dom.addEventListener(type, before, { capture: true, signal });
      editor.dom.addEventListener(type, after, { signal });
    }
    return { destroy: () => listening.abort() };
  });
}
