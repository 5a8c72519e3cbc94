import { findLanguage } from '$lib/domain/file-kinds';
import { Highlighter } from '$lib/markdown/highlight';
import { formulaSource } from '$lib/markdown/katex-options';
import type { Block, CodeBlock, Formula, Inline, ListItem, Row, Table } from '$lib/markdown/nodes';
import { directionOf } from '$lib/markdown/words';
import { joinEach, type ReadPicture } from './exporter';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Safe between tags and inside double quotes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '');
}

export function imageTag(address: string | undefined, alt: string): string {
  return address
    ? `<img src="${escapeHtml(address)}" alt="${escapeHtml(alt)}">`
    : `<span class="note">${escapeHtml(alt)} (image not available)</span>`;
}

function direction(block: Block): string {
  const found = directionOf(block);
  return found ? ` dir="${found}"` : '';
}

/** Writes parsed Markdown as HTML, with the markup that the app gives it. */
export class HtmlProse {
  #math: typeof import('./html-math') | undefined;
  readonly #highlighters = new Map<string, Highlighter | undefined>();
  /** Counts the texts written so far. Element ids include this number, so that they differ between messages. */
  #texts = 0;
  #headings = 0;
  readonly #ids = new Set<string>();

  /** The formulas so far that have an error, and were written as their source. */
  readonly refusedFormulas: string[] = [];

  /**
   * `drawn` has the finished `img` elements of any pictures and diagrams that were read beforehand.
   * `leastWidthOf` gives the ems that a table needs, which its styles then have as `--least-width`.
   */
  constructor(
    private readonly readPicture: ReadPicture,
    private readonly drawn?: ReadonlyMap<Inline | CodeBlock, string>,
    private readonly leastWidthOf?: (table: Table) => number,
  ) {}

  /** The styles and fonts of the formulas written so far. */
  get mathStyles(): string {
    return this.#math?.MATH_STYLES ?? '';
  }

  /** Writes one whole text. */
  write(blocks: Block[]): Promise<string> {
    this.#texts++;
    this.#headings = 0;
    return this.#blocks(blocks);
  }

  /** Returns an `id` attribute, or nothing if the id is taken, as when a footnote is mentioned or defined twice. */
  #id(name: string): string {
    const id = `text${this.#texts}-${name}`;
    if (this.#ids.has(id)) return '';
    this.#ids.add(id);
    return ` id="${id}"`;
  }

  #href(name: string): string {
    return ` href="#text${this.#texts}-${name}"`;
  }

  #blocks(blocks: Block[]): Promise<string> {
    return joinEach(blocks, (block) => this.#block(block));
  }

  async #block(block: Block): Promise<string> {
    switch (block.kind) {
      case 'paragraph':
        return `<p${direction(block)}>${await this.#inlines(block.children)}</p>`;
      case 'heading':
        return `<h${block.level}${this.#id(`heading${this.#headings++}`)}${direction(block)}>${await this.#inlines(block.children)}</h${block.level}>`;
      case 'list': {
        const items = await joinEach(block.items, (item) => this.#item(item));
        return block.start === undefined
          ? `<ul${direction(block)}>${items}</ul>`
          : `<ol${direction(block)} start="${block.start}">${items}</ol>`;
      }
      case 'code':
        return this.drawn?.has(block) ? `<figure>${this.drawn.get(block)}</figure>` : this.#code(block);
      case 'table':
        return this.#table(block);
      case 'math':
        return this.#formula(block);
      case 'quote':
        return `<blockquote${direction(block)}>${await this.#blocks(block.blocks)}</blockquote>`;
      case 'footnote': {
        const back = `<a class="footnote-link"${this.#href(`mention${block.number}`)}>[${block.number}]</a>`;
        return `<div class="footnote"${this.#id(`note${block.number}`)}${direction(block)}>${back}<div>${await this.#blocks(block.blocks)}</div></div>`;
      }
      case 'source':
        return `<pre class="source">${escapeHtml(block.text)}</pre>`;
      case 'rule':
        return '<hr>';
    }
  }

  #inlines(nodes: Inline[]): Promise<string> {
    return joinEach(nodes, (node) => this.#inline(node));
  }

  async #inline(node: Inline): Promise<string> {
    switch (node.kind) {
      case 'text':
        return escapeHtml(node.text);
      case 'code':
        return `<code>${escapeHtml(node.text)}</code>`;
      case 'strong':
      case 'em':
      case 'del':
      case 'sup':
      case 'sub':
      case 'u':
      case 'mark':
        return `<${node.kind}>${await this.#inlines(node.children)}</${node.kind}>`;
      case 'link':
        return `<a href="${escapeHtml(node.url)}" rel="noreferrer">${await this.#inlines(node.children)}</a>`;
      case 'heading-link':
        return `<a${this.#href(`heading${node.heading}`)}>${await this.#inlines(node.children)}</a>`;
      case 'footnote-link':
        return `<sup><a class="footnote-link"${this.#id(`mention${node.number}`)}${this.#href(`note${node.number}`)}>[${node.number}]</a></sup>`;
      case 'file-link':
        return `<span title="${escapeHtml(node.path)}">${await this.#inlines(node.children)}</span>`;
      case 'file-image':
        return this.drawn?.get(node) ?? imageTag(await this.readPicture(node.path), node.alt || node.path);
      case 'data-image':
        return this.drawn?.get(node) ?? imageTag(this.drawn ? undefined : node.url, node.alt);
      case 'math':
        return this.#formula(node);
      case 'break':
        return '<br>';
    }
  }

  async #item({ checked, blocks }: ListItem): Promise<string> {
    const content = await this.#blocks(blocks);
    if (checked === undefined) return `<li>${content}</li>`;
    return `<li class="task"><input type="checkbox" aria-label="Done" disabled${checked ? ' checked' : ''}>${content}</li>`;
  }

  async #table(table: Table): Promise<string> {
    const { align, header, rows } = table;
    const row = async (cells: Row, tag: string): Promise<string> => {
      const cell = async (nodes: Inline[], column: number): Promise<string> =>
        `<${tag} class="align-${align[column] ?? 'left'}">${await this.#inlines(nodes)}</${tag}>`;
      return `<tr>${await joinEach(cells, cell)}</tr>`;
    };
    const body = await joinEach(rows, (cells) => row(cells, 'td'));
    const style = this.leastWidthOf ? ` style="--least-width: ${this.leastWidthOf(table)}"` : '';
    return `<div class="table-scroll"${direction(table)}><table${style}><thead>${await row(header, 'th')}</thead><tbody>${body}</tbody></table></div>`;
  }

  async #code({ code, language }: CodeBlock): Promise<string> {
    if (!this.#highlighters.has(language)) this.#highlighters.set(language, await Highlighter.load(language));
    const spans = this.#highlighters.get(language)?.colour(code) ?? [{ text: code }];
    const content = spans
      .map(({ text, style }) =>
        style ? `<span class="${style}">${escapeHtml(text)}</span>` : escapeHtml(text),
      )
      .join('');
    const label = escapeHtml(findLanguage(language)?.name ?? language);
    return `<div class="code-block"><div class="code-label">${label}</div><pre dir="ltr"><code>${content}</code></pre></div>`;
  }

  async #formula({ tex, display }: Formula): Promise<string> {
    this.#math ??= await import('./html-math');
    const typeset = this.#math.typeset(tex, display);
    if (!typeset) this.refusedFormulas.push(tex);
    const source = `<span class="copied" aria-hidden="true">${escapeHtml(formulaSource(tex, display))}</span>`;
    const content = typeset ? typeset + source : escapeHtml(tex);
    return `<span dir="ltr"${display ? ' class="math-display"' : ''}>${content}</span>`;
  }
}
