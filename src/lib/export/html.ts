import { parseMarkdown } from '$lib/markdown/parse';
import proseStyles from '$lib/markdown/prose.css?raw';
import { joinEach, type TranscriptWriter, type ReadPicture } from './exporter';
import { escapeHtml, HtmlProse, imageTag } from './html-prose';
import pageStyles from './page.css?raw';
import type { TranscriptPart } from './rows';

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

/** The head of a page that stands alone, with the styles of all that `prose` has written. */
export function htmlHead(title: string, prose: HtmlProse, moreStyles = ''): string {
  return `<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${prose.mathStyles}\n${proseStyles}\n${pageStyles}${moreStyles}</style>
</head>`;
}

/** One page that runs no script and fetches nothing. */
export function htmlWriter(readPicture: ReadPicture, title: string): TranscriptWriter {
  const prose = new HtmlProse(readPicture);

  async function write(part: TranscriptPart): Promise<string> {
    switch (part.kind) {
      case 'markdown':
        return prose.write(parseMarkdown(part.text));
      case 'plain':
        return `<div class="plain">${escapeHtml(part.text)}</div>`;
      case 'note':
        return `<p class="note">${escapeHtml(part.text)}</p>`;
      case 'detail':
        // Open, because a closed one is left out of print.
        return `<details open><summary>${escapeHtml(part.label)}</summary><pre>${escapeHtml(part.text)}</pre></details>`;
      case 'image':
        return `<p>${imageTag(await readPicture(part.image), part.text)}</p>`;
    }
  }

  return {
    entry: async ({ role, speaker, parts }, timestamp) => `<article data-role="${role}">
<header><h2>${escapeHtml(speaker)}</h2>${timestamp ? `<time>${timestamp}</time>` : ''}</header>
<div class="markdown">${await joinEach(parts, write, '\n')}</div>
</article>
`,
    frame: async () => [
      `<!doctype html>
<html lang="en">
${htmlHead(title, prose)}
<body>
<main>
<h1 dir="auto">${escapeHtml(title)}</h1>
`,
      '</main>\n</body>\n</html>\n',
    ],
  };
}
