import type { Env, Token } from 'markdown-it';
import remend, { type RemendOptions } from 'remend';
import { numberFootnotes } from './footnotes';
import { grammar } from './grammar';
import { parseInlines } from './inlines';
import { LIMITS } from './limits';
import type { Block, Inline, ListItem } from './nodes';
import type { Context } from './state';
import type { TableSource } from './tables';
import { plainText, Slugs } from './words';

export type References = NonNullable<Env['references']>;

const TASK = /^\[([ xX])\][ \t]+/;
const REMEND_OPTIONS: RemendOptions = {
  linkMode: 'text-only',
  comparisonOperators: false,
  htmlTags: false,
  katex: false,
  setextHeadings: false,
  singleTilde: false,
};
/** Open marks are closed only in a text up to this long, since the search for them is not linear. */
const MAX_REMEND_LENGTH = 2000;

/** A heading's slug without what models get wrong in links: case, escapes, and the hyphens of punctuation. */
function looseSlug(slug: string): string {
  return slug.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** One parse of a text whose lines end in line feeds. */
export class ParsedText {
  readonly blocks: Block[];
  /** The line on which each block and list item starts. */
  readonly lines = new Map<Block | ListItem, number>();
  /** Something in the text refers to another part of it, or may be referred to. */
  hasCrossLinks: boolean;
  readonly #tokens: Token[] = [];
  readonly #context: Context;
  #position = 0;
  #headings: Map<string, number> | undefined;

  /**
   * While `streaming`, marks that are still open at the very end are closed, so that none flashes by. `editTokens` may
   * change the tokens of the blocks, and then those of each paragraph, heading and cell, before they are read.
   */
  constructor(
    private readonly source: string,
    private readonly streaming: boolean,
    knownReferences: References = {},
    private readonly extracted = false,
    private readonly editTokens?: (tokens: Token[]) => void,
  ) {
    const references = Object.create(knownReferences) as References;
    const context = (this.#context = {
      streaming,
      references,
      // Without a limit, many uses of one long address would multiply the text.
      referenceBudget: Math.max(LIMITS.inline, source.length),
      lazyLines: 1000 + source.length,
      footnotes: new Map(),
    });
    grammar.block.parse(source.replaceAll('\0', '\ufffd'), grammar, context, this.#tokens);
    editTokens?.(this.#tokens);
    context.footnotes = numberFootnotes(this.#tokens);
    this.hasCrossLinks = Object.keys(references).length > 0 || /\[\^|\]\(\s*<?#/.test(source);
    if (streaming) this.#closeOpenMarks();
    this.blocks = this.#readBlocks();
  }

  /** The link definitions that end before a line. */
  referencesBefore(line: number): References {
    const { references = {} } = this.#context;
    const labels = this.#tokens
      .filter(({ type, map }) => type === 'reference_definition' && map && map[1] <= line)
      .map(({ meta }) => meta?.label);
    const settled = new Set(labels);
    return Object.fromEntries(Object.entries(references).filter(([label]) => settled.has(label)));
  }

  #closeOpenMarks(): void {
    const last = this.#tokens.findLast(({ nesting }) => nesting === 0);
    const cells = last?.type === 'table' ? (last.meta as TableSource).rows.at(-1) : undefined;
    const column = cells?.findLastIndex(Boolean) ?? -1;
    const text = (last?.type === 'inline' ? last.content : cells?.[column]) ?? '';
    const lastLine = text.slice(text.lastIndexOf('\n') + 1);
    if (!last || !text || text.length > MAX_REMEND_LENGTH || !this.source.endsWith(lastLine)) return;
    if (cells) cells[column] = remend(text, REMEND_OPTIONS);
    else last.content = remend(text, REMEND_OPTIONS);
  }

  #inlines(source: string, inCell = false): Inline[] {
    return parseInlines(source, {
      context: this.#context,
      findHeading: this.#findHeading,
      inCell,
      extracted: this.extracted,
      editTokens: this.editTokens,
    });
  }

  /** Finds the heading that a link names. A stream parses only the end of the text, so it finds none until it ends. */
  readonly #findHeading = (fragment: string): number | undefined => {
    if (this.streaming) return undefined;
    if (!this.#headings) {
      const headings = (this.#headings = new Map());
      const slugs = new Slugs();
      const names = this.#tokens
        .filter((_, index) => this.#tokens[index - 1]?.type === 'heading_open')
        .map(({ content }) => slugs.next(plainText(this.#inlines(content))));
      for (const [index, name] of [...names.entries()].reverse()) headings.set(looseSlug(name), index);
      for (const [index, name] of names.entries()) headings.set(`#${name}`, index);
    }
    const name = grammar.utils.lib.mdurl.decode(fragment);
    return this.#headings.get(`#${name}`) ?? this.#headings.get(looseSlug(name));
  };

  /** Reads up to the token that closes the present level. */
  #readBlocks(): Block[] {
    const blocks: Block[] = [];
    for (let token; (token = this.#tokens[this.#position++]) && token.nesting >= 0;) {
      if (token.type === 'reference_definition') continue;
      const block = this.#readBlock(token);
      blocks.push(block);
      if (token.level === 0) this.lines.set(block, token.map?.[0] ?? 0);
    }
    return blocks;
  }

  #readText(): Inline[] {
    const content = this.#tokens[this.#position]?.content ?? '';
    this.#position += 2;
    return this.#inlines(content);
  }

  #readItems(): ListItem[] {
    const items: ListItem[] = [];
    for (let token; (token = this.#tokens[this.#position++]) && token.nesting > 0;) {
      const [first, text] = this.#tokens.slice(this.#position, this.#position + 2);
      const box = first?.type === 'paragraph_open' && text && TASK.exec(text.content);
      if (box) text.content = text.content.slice(box[0].length);
      const item = { checked: box ? box[1] !== ' ' : undefined, blocks: this.#readBlocks() };
      items.push(item);
      if (token.level === 1) this.lines.set(item, token.map?.[0] ?? 0);
    }
    return items;
  }

  #readBlock(token: Token): Block {
    const { type, content, info, meta } = token;
    switch (type) {
      case 'paragraph_open':
        return { kind: 'paragraph', children: this.#readText() };
      case 'heading_open':
        return { kind: 'heading', level: Number(token.tag[1]), children: this.#readText() };
      case 'blockquote_open':
        return { kind: 'quote', blocks: this.#readBlocks() };
      case 'footnote_open':
        return {
          kind: 'footnote',
          number: this.#context.footnotes.get(info) ?? 0,
          blocks: this.#readBlocks(),
        };
      case 'bullet_list_open':
        return { kind: 'list', items: this.#readItems() };
      case 'ordered_list_open':
        return { kind: 'list', start: Number(token.attrGet('start') ?? 1), items: this.#readItems() };
      case 'table': {
        const { align, rows } = meta as TableSource;
        const [header = [], ...body] = rows.map((row) => row.map((cell) => this.#inlines(cell, true)));
        return { kind: 'table', align, header, rows: body };
      }
      case 'fence':
        return { kind: 'code', code: content, language: info, fence: meta?.closed ? 'closed' : 'open' };
      case 'code_block':
        return { kind: 'code', code: content.slice(0, -1), language: '', fence: 'none' };
      case 'math_display':
        return { kind: 'math', tex: content, display: true };
      case 'hr':
        return { kind: 'rule' };
      default:
        return { kind: 'source', text: content.trimEnd() };
    }
  }
}
