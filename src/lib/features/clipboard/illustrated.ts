import { dataUrl } from '$lib/base/data-url';
import { escapeHtml } from '$lib/export/html-prose';
import type { CodeBlock, Inline } from '$lib/markdown/nodes';
import { prepareDocument, type DocumentSource } from '../document-export/prepare';
import { richText } from './rich-text';

/** About the width of a page's text. Word shows a wider picture cut off. */
const MAX_WIDTH = 620;

/** Rich text with its pictures and diagrams inside. */
export async function illustratedText(
  source: DocumentSource,
  signal = new AbortController().signal,
): Promise<string> {
  const { document } = await prepareDocument(source, { signal });
  const tags = new Map<Inline | CodeBlock, string>();
  for (const [node, { bytes, type, width, height }] of document.pictures) {
    const scale = Math.min(1, MAX_WIDTH / width);
    const size = `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}"`;
    const alt = escapeHtml('alt' in node ? node.alt : 'Diagram');
    tags.set(node, `<img src="${await dataUrl(bytes, type)}" ${size} alt="${alt}">`);
  }
  signal.throwIfAborted();
  return richText(document.blocks, tags);
}
