/** Turns pasted HTML into Markdown. It is parsed as plain data, so nothing in it runs and nothing is fetched. */
import type { Element } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { toMdast, type Options } from 'hast-util-to-mdast';
import { toString } from 'hast-util-to-string';
import type { BlockContent, Root, RootContent } from 'mdast';
import { attribute, element, elementsIn, replace, text } from './elements';
import { restoreFormula } from './formulas';
import { restoreGaps, restoreLayout } from './layout';
import { restoreLists } from './lists';
import { isAllMonospace, restoreMarks } from './marks';
import { restoreNotes } from './notes';
import { dropHidden, keepCodeLabel, restoreStructure } from './structure';
import { asOneLine, tidyBlocks } from './tidy';
import { writeMarkdown } from './write';

export interface ConvertedHtml {
  markdown: string;
  /** The kinds of its outermost blocks, such as `paragraph` or `table`. */
  blocks: string[];
}

export interface ConvertOptions {
  /** The address to write for each of `pictures`. A picture without one leaves its description. */
  addresses?: (string | undefined)[];
  /** The labels of the footnotes that the document has already. */
  usedLabels?: ReadonlySet<string>;
  /** Gives one line, which a table's cell can hold. */
  inCell?: boolean;
}

const TO_MARKDOWN_TREE: Options = {
  nodeHandlers: { comment: () => undefined },
  handlers: {
    data(_, node) {
      const [label, fence] = [attribute(node, 'dataMention'), attribute(node, 'dataFormula')];
      if (label) return { type: 'footnoteReference', identifier: label };
      // The name tells the library that the formula stays in its line.
      const data = fence === '$' ? { hName: 'span' } : {};
      return { type: 'html', value: fence + toString(node) + fence, data };
    },
    aside(state, node) {
      const identifier = attribute(node, 'dataNote');
      const children = state.toFlow(state.all(node)) as BlockContent[];
      return { type: 'footnoteDefinition', identifier, children };
    },
  },
};

export class PastedHtml {
  readonly #body: Element;
  readonly #images: Element[];

  /** `plain` is the plain text that was copied with it. */
  constructor(html: string, plain = '') {
    // Older programs on Windows end the text with a null character and whatever followed it in memory.
    const root = fromHtml(html.replace(/(?<=<\/html>)\s*\0[^]*/i, ''));
    this.#body = elementsIn(root).find(({ tagName }) => tagName === 'body') ?? element('body', []);
    for (const node of elementsIn(this.#body)) {
      // The steps below mark formulas and footnotes with these two, so a page's own must not pass for them.
      if (/^(?:data|aside)$/.test(node.tagName)) node.tagName = node.tagName === 'data' ? 'span' : 'div';
    }
    restoreGaps(this.#body, plain);
    for (const node of elementsIn(this.#body)) restoreFormula(node);
    for (const node of [this.#body, ...elementsIn(this.#body)]) keepCodeLabel(node);
    dropHidden(this.#body);
    restoreLists(this.#body);
    this.#images = elementsIn(this.#body).filter(({ tagName }) => tagName === 'img');
  }

  /** The addresses of its pictures, in order. */
  get pictures(): string[] {
    return this.#images.map((image) => attribute(image, 'src').trim());
  }

  get hasText(): boolean {
    return toString(this.#body).trim() !== '';
  }

  /** Whether it is only coloured source, as a code editor or a terminal copies it. A page marks its code up as such. */
  get isFromCodeEditor(): boolean {
    const all = elementsIn(this.#body);
    const has = (name: RegExp): boolean => all.some(({ tagName }) => name.test(tagName));
    if (
      has(/^(?:code|h\d|li|table|a|img)$/) ||
      (has(/^pre$/) && all.some((node) => node.properties.className))
    )
      return false;
    const isRawFile = all.length === 1 && has(/^pre$/) && all[0]?.properties.style !== undefined;
    return isRawFile || isAllMonospace(this.#body);
  }

  /** Call it once, as it changes the tree. */
  convert({ addresses = this.pictures, usedLabels, inCell }: ConvertOptions = {}): ConvertedHtml {
    const body = this.#body;
    for (const [index, image] of this.#images.entries()) {
      const alt = attribute(image, 'alt');
      const src = addresses[index];
      replace(image, src ? element('img', [], { src, alt }) : element('span', [text(alt)]));
    }
    let label = 0;
    const nextLabel = (): string => {
      do label++;
      while (usedLabels?.has(String(label)));
      return String(label);
    };
    // A cell cannot define a footnote, so there the notes stay text.
    if (!inCell) restoreNotes(body, nextLabel);
    restoreLayout(body);
    restoreStructure(body);
    restoreMarks(body);
    const tree = toMdast(
      { type: 'root', children: [element('div', body.children)] },
      TO_MARKDOWN_TREE,
    ) as Root;
    const blocks = tidyBlocks(tree.children);
    if (!inCell) return { markdown: writeMarkdown(blocks), blocks: blocks.map(({ type }) => type) };
    return { markdown: writeCell(blocks), blocks: ['paragraph'] };
  }
}

/** Writes a table of one cell and takes its content, so that the library escapes it for a cell. */
function writeCell(blocks: RootContent[]): string {
  const cell = { type: 'tableCell' as const, children: asOneLine(blocks) };
  const table = writeMarkdown([{ type: 'table', children: [{ type: 'tableRow', children: [cell] }] }]);
  return table.slice(1, table.indexOf('|\n| ---')).trim();
}
