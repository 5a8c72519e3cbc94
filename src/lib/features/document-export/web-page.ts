import { dataUrl } from '$lib/base/data-url';
import { encodeText, excerpt } from '$lib/base/text';
import { htmlHead } from '$lib/export/html';
import { escapeHtml, HtmlProse } from '$lib/export/html-prose';
import type { CodeBlock, Inline, Table } from '$lib/markdown/nodes';
import { describeDiagram, type ExportedFile, type PreparedDocument } from './document';
import { languageOf } from './language';
import { estimateColumns } from './table-estimate';
import { leastWidth } from './table-fit';
import documentStyles from './web-page.css?raw';

/** A system's own font may be this much wider than the estimate. The padding is that of the styles for print. */
const PRINTED_TABLE = { fontSize: 1.15, padding: 0.5 };

const leastWidthOf = (table: Table): number => Math.ceil(leastWidth(estimateColumns(table), PRINTED_TABLE));

function altOf(node: Inline | CodeBlock): string {
  if ('code' in node) return describeDiagram(node);
  return 'alt' in node ? node.alt : '';
}

/** The `img` element of each picture, with its content inside. */
async function pictureTags({ pictures }: PreparedDocument): Promise<Map<Inline | CodeBlock, string>> {
  const tags = new Map<Inline | CodeBlock, string>();
  for (const [node, { svg, bytes, type, width, height }] of pictures) {
    const address = await (svg ? dataUrl(svg, 'image/svg+xml') : dataUrl(bytes, type));
    const size = `width="${Math.ceil(width)}" height="${Math.ceil(height)}"`;
    tags.set(node, `<img src="${address}" ${size} alt="${escapeHtml(altOf(node))}">`);
  }
  return tags;
}

/** The document as one page, which runs no script and fetches nothing. */
export async function webPageOf(document: PreparedDocument): Promise<{ html: string; notes: string[] }> {
  const prose = new HtmlProse(async () => undefined, await pictureTags(document), leastWidthOf);
  const body = await prose.write(document.blocks);
  return {
    html: `<!doctype html>
<html lang="${escapeHtml(languageOf(document))}">
${htmlHead(document.title, prose, documentStyles)}
<body>
<main class="markdown">${body}</main>
</body>
</html>
`,
    notes: prose.refusedFormulas.map(
      (tex) => `The formula ${excerpt(tex, 60)} has an error, so its source is shown.`,
    ),
  };
}

export async function writeWebPage(document: PreparedDocument): Promise<ExportedFile> {
  const { html, notes } = await webPageOf(document);
  return { bytes: encodeText(html), notes };
}
