/** The PDF writer without its worker and downloads, and what Poppler finds in its files. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Picture, PreparedDocument } from '$lib/features/document-export/document';
import { compile } from '$lib/features/document-export/pdf/compile';
import { compose } from '$lib/features/document-export/pdf/compose';
import type { FetchFamily } from '$lib/features/document-export/pdf/font-set';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';

const WASM = 'node_modules/@myriaddreamin/typst-ts-web-compiler/pkg/typst_ts_web_compiler_bg.wasm';

export const readFamily: FetchFamily = async ({ files }) =>
  files.map((address) => new Uint8Array(readFileSync(address.replace(/^.*?(?=node_modules\/)/, ''))));

interface Options {
  locale?: string;
  /** By the path that the Markdown names. */
  pictures?: Record<string, Picture>;
  fetchFamily?: FetchFamily;
}

export async function typeset(markdown: string, options: Options = {}) {
  const { locale = 'en-GB', pictures = {}, fetchFamily = readFamily } = options;
  const document: PreparedDocument = {
    title: 'A title',
    locale,
    blocks: parseMarkdown(markdown),
    pictures: new Map(),
  };
  const visit = (node: Block | Inline) => {
    if (node.kind === 'file-image' && pictures[node.path]) document.pictures.set(node, pictures[node.path]);
    childNodesOf(node).forEach(visit);
  };
  document.blocks.forEach(visit);
  const { job, notes } = await compose(document, fetchFamily, new AbortController().signal);
  const file = await compile(readFileSync(WASM), job);
  return new Pdf(file.bytes, [...notes, ...file.notes]);
}

class Pdf {
  constructor(
    readonly bytes: Uint8Array,
    readonly notes: string[],
  ) {}

  /** Runs one of Poppler's programs, in whose arguments the first `-` stands for the PDF. */
  poppler(program: string, ...args: string[]) {
    return execFileSync(program, args, { input: this.bytes, maxBuffer: 2 ** 28, stdio: 'pipe' }).toString();
  }

  /** The text of each page, with each run of white space as one space. */
  get pages() {
    const pages = this.poppler('pdftotext', '-layout', '-', '-').split('\f').slice(0, -1);
    return pages.map((page) => page.replace(/\s+/g, ' ').trim());
  }

  get text() {
    return this.pages.join(' ');
  }

  /** Each word with its box, in points. */
  get words() {
    const found = this.poppler('pdftotext', '-bbox', '-', '-').matchAll(
      /<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<\/word>/g,
    );
    return Array.from(found, ([, left, top, right, bottom, text]) => ({
      text,
      left: Number(left),
      top: Number(top),
      right: Number(right),
      bottom: Number(bottom),
    }));
  }
}
