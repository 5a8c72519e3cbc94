import type { Block, Inline, List, Row, Table } from '$lib/markdown/nodes';
import { normaliseLineEnds, parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf, plainText, Slugs } from '$lib/markdown/words';
import { joinEach, type TranscriptWriter, type ReadPicture } from './exporter';
import {
  needsSpaceBetween,
  LOOKBEHIND_LENGTH,
  codeSpan,
  destination,
  escapeLine,
  escapeText,
  fenced,
  footnote,
  formula,
  paragraph,
  withNamedBars,
} from './markdown-text';
import type { TranscriptPart } from './rows';

const MARKS = { strong: '**', em: '*', del: '~~' };
const RULERS = { left: ':--', center: ':-:', right: '--:' };
/**
 * The title and the speakers use the first two heading levels, so that no heading in a message can pose as a
 * speaker.
 */
const RESERVED_LEVELS = 2;

function headingsOf(nodes: (Block | Inline)[]): string[] {
  return nodes.flatMap((node) =>
    node.kind === 'heading' ? plainText(node.children) : headingsOf(childNodesOf(node)),
  );
}

/**
 * Writes replies from their parsed form instead of copying them. That closes open code fences, and keeps raw HTML,
 * remote images and unsafe links as inert in any viewer as they are in the app.
 */
class MarkdownProse {
  /** Pictures are defined at the end of the file, where their data is out of a reader's way. */
  readonly #pictures = new Map<string, string>();
  /** Gives every heading of the file its anchor, in order. */
  readonly slugs = new Slugs();
  #anchors: string[] = [];
  /** Footnotes are renumbered through the whole file, since each message numbers its own from 1. */
  #notes = new Map<number, number>();
  #noteCount = 0;
  #inTable = false;

  constructor(private readonly readPicture: ReadPicture) {}

  get definitions(): string {
    return Array.from(this.#pictures, ([address, name]) => `\n[${name}]: ${destination(address)}\n`).join('');
  }

  async part(part: TranscriptPart): Promise<string> {
    const text = normaliseLineEnds(part.text);
    switch (part.kind) {
      case 'markdown':
        return this.#text(parseMarkdown(text));
      case 'plain':
        return /^[ \t]|```/m.test(text)
          ? fenced(text)
          : escapeText(text).split('\n\n').map(paragraph).join('\n\n');
      case 'note':
        return `*${escapeLine(text)}*`;
      case 'detail':
        return `${paragraph(escapeLine(part.label))}:\n\n${fenced(text)}`;
      case 'image':
        return this.#image(await this.readPicture(part.image), text);
    }
  }

  #text(blocks: Block[]): Promise<string> {
    this.#anchors = headingsOf(blocks).map((heading) => this.slugs.next(heading));
    this.#notes = new Map();
    return this.#blocks(blocks);
  }

  #note(number: number): number {
    const inFile = this.#notes.get(number) ?? ++this.#noteCount;
    this.#notes.set(number, inFile);
    return inFile;
  }

  #blocks(blocks: Block[]): Promise<string> {
    return joinEach(blocks, (block) => this.#block(block), '\n\n');
  }

  async #block(block: Block): Promise<string> {
    switch (block.kind) {
      case 'paragraph':
        return paragraph(await this.#inlines(block.children));
      case 'heading':
        return `${'#'.repeat(Math.min(6, block.level + RESERVED_LEVELS))} ${await this.#line(block.children, ' ')}`;
      case 'list':
        return this.#list(block);
      case 'code':
        return fenced(block.code, block.language);
      case 'table':
        this.#inTable = true;
        return this.#table(block).finally(() => (this.#inTable = false));
      case 'math':
        return formula(block, true);
      case 'quote':
        return `> ${(await this.#blocks(block.blocks)).replaceAll('\n', '\n> ')}`;
      case 'footnote':
        return footnote(
          this.#note(block.number),
          await this.#blocks(block.blocks),
          block.blocks[0]?.kind === 'paragraph',
        );
      case 'source':
        return fenced(block.text, 'html');
      case 'rule':
        return '***';
    }
  }

  #list({ start, items }: List): Promise<string> {
    return joinEach(
      items,
      async ({ checked, blocks }, index) => {
        const marker = start === undefined ? '- ' : `${start + index}. `;
        const box = checked === undefined ? '' : `[${checked ? 'x' : ' '}] `;
        return (
          marker + box + (await this.#blocks(blocks)).replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`)
        );
      },
      '\n',
    );
  }

  async #table({ align, header, rows }: Table): Promise<string> {
    const cell = async (nodes: Inline[]): Promise<string> =>
      (await this.#line(nodes, '<br>')).replace(/\\[^]|\|/g, (mark) => (mark === '|' ? '\\|' : mark));
    const row = async (cells: Row): Promise<string> => `| ${await joinEach(cells, cell, ' | ')} |`;
    const ruler = `| ${align.map((side) => (side ? RULERS[side] : '---')).join(' | ')} |`;
    return [await row(header), ruler, await joinEach(rows, row, '\n')].join('\n').trimEnd();
  }

  async #line(nodes: Inline[], lineBreak: string): Promise<string> {
    return (await this.#inlines(nodes)).replaceAll('\n', lineBreak);
  }

  async #inlines(nodes: Inline[]): Promise<string> {
    let written = '';
    let end = '';
    for (const node of nodes) {
      const next = await this.#inline(node);
      const spaced = needsSpaceBetween(end, next) ? ` ${next}` : next;
      written += spaced;
      end = (end + spaced).slice(-LOOKBEHIND_LENGTH);
    }
    return written;
  }

  async #inline(node: Inline): Promise<string> {
    switch (node.kind) {
      case 'text':
        return escapeText(node.text);
      case 'code':
        return codeSpan(node.text);
      case 'strong':
      case 'em':
      case 'del':
        return MARKS[node.kind] + (await this.#inlines(node.children)) + MARKS[node.kind];
      case 'sup':
      case 'sub':
      case 'u':
      case 'mark':
        return `<${node.kind}>${await this.#inlines(node.children)}</${node.kind}>`;
      case 'link':
        return `[${await this.#inlines(node.children)}](${destination(node.url)})`;
      case 'heading-link':
        return `[${await this.#inlines(node.children)}](#${this.#anchors[node.heading]})`;
      case 'footnote-link':
        return `[^${this.#note(node.number)}]`;
      case 'file-link':
        return this.#inlines(node.children);
      case 'file-image':
        return this.#image(await this.readPicture(node.path), node.alt || node.path);
      case 'data-image':
        return this.#image(node.url, node.alt);
      case 'math':
        return formula(this.#inTable ? { ...node, tex: withNamedBars(node.tex) } : node, false);
      case 'break':
        return '\n';
    }
  }

  #image(address: string | undefined, alt: string): string {
    if (!address) return `${escapeLine(alt)} (image not available)`;
    const name = this.#pictures.get(address) ?? `image-${this.#pictures.size + 1}`;
    this.#pictures.set(address, name);
    return `![${escapeLine(alt)}][${name}]`;
  }
}

export function markdownWriter(readPicture: ReadPicture, title: string): TranscriptWriter {
  const prose = new MarkdownProse(readPicture);
  prose.slugs.next(title);
  return {
    async entry({ speaker, parts }, timestamp) {
      const heading = timestamp ? `${speaker} · ${timestamp}` : speaker;
      prose.slugs.next(heading);
      return `\n## ${escapeLine(heading)}\n\n${await joinEach(parts, (part) => prose.part(part), '\n\n')}\n`;
    },
    frame: async () => [`# ${escapeLine(title)}\n`, prose.definitions],
  };
}
