import { toBase64, type Bytes } from '$lib/base/bytes';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import { escapeHtml } from '$lib/export/html-prose';
import { contentPolicy, type FrameNetwork } from '$lib/sandbox/frame/policy';
import type { Page } from '$lib/sandbox/preview/build/build-page';
import { scriptJson } from '$lib/sandbox/preview/build/data-block';
import guardScript from '$lib/sandbox/preview/guard-script.js?raw';
import { Pieces, type Archive } from './archive';
import { pageName } from './page-name';

export interface FileParts {
  /** The file opens with the first. */
  pages: Pick<Page, 'path' | 'markup'>[];
  /** What the pages may ask for as they run, by path. */
  served: Map<string, Bytes>;
  network: FrameNetwork;
  /** The code of `runtime/main.ts`. */
  runtime: string;
  site: string;
}

export function writeHtmlFile({ pages, served, network, runtime, site }: FileParts): Blob {
  const pieces = new Pieces();
  const files = Array.from(served, ([path, bytes]): [string, number] => [
    path,
    pieces.add(`data:${mediaTypeOf(path)};base64,${toBase64(bytes)}`),
  ]);
  const markups = pages.map(({ path, markup }) => ({
    path,
    markup: `<script>${guardScript}</script>${missingTitle(path, markup)}${markup}`,
  }));
  const { path: home = '', markup = '' } = markups[0] ?? {};
  // A page stays ordinary HTML where that costs no room, so that it also shows where scripts do not run.
  const isPlain = pages.length === 1 && !pieces.sharesWith(markup);
  const packed: Archive['pages'] = isPlain
    ? []
    : markups.map((page) => [page.path, pieces.addMarkup(page.markup)]);
  const archive: Archive = { site, home, files, pages: packed, pieces: pieces.all };

  return new Blob([
    // The charset has to be within the first 1,024 bytes, and a policy may be longer.
    '<!doctype html>\n<meta charset="utf-8">\n',
    `<meta http-equiv="Content-Security-Policy" content="${escapeHtml(contentPolicy(network))}; base-uri 'none'">\n`,
    '<meta http-equiv="x-dns-prefetch-control" content="off">\n',
    '<meta name="referrer" content="no-referrer">\n',
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n',
    isPlain ? '' : `${titleOf(home)}\n`,
    `<script type="application/json">${scriptJson(archive)}</script>\n`,
    `<script>(() => {${runtime}\n})()</script>\n`,
    isPlain ? markup : '<noscript>This page needs JavaScript.</noscript>',
  ]);
}

const titleOf = (path: string): string => `<title>${escapeHtml(pageName(path))}</title>`;

/** A `title` in the body is a picture's. */
function missingTitle(path: string, markup: string): string {
  const at = markup.search(/<title[\s>]/i);
  return at >= 0 && at < markup.lastIndexOf('</head>') ? '' : titleOf(path);
}
