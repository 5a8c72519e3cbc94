/** Writes the tree as Markdown, escaping only what Easel's parser or another would take for a mark. */
import type { Root, RootContent, Text } from 'mdast';
import { gfmFootnoteToMarkdown } from 'mdast-util-gfm-footnote';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { gfmTaskListItemToMarkdown } from 'mdast-util-gfm-task-list-item';
import { defaultHandlers, toMarkdown, type Handle, type Options } from 'mdast-util-to-markdown';
import { readFormula } from '$lib/markdown/math-inline';
import { inlineFormula } from '$lib/markdown/write-math';
import { writeDelimiters, type Verbatim } from './delimiters';

/** A noncharacter, which holds the place of a dollar in text until it is known whether that could begin a formula. */
const DOLLAR = '\ufdd0';
/** An escape. It is captured if it is needless: the library escapes signs that mean nothing inside a word or between spaces. */
const ESCAPE = /((?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])|(?<=\S )\\[*<](?= )|\\&(?!#?\w+;))|\\./gu;

const writeText: Handle = (node: Text | Verbatim, parent, state, info) => {
  if ('isVerbatim' in node) return writeVerbatim(node, parent, state, info);
  // Between escaped brackets, such text would be read as a formula.
  const bracket = /[=^_+<>≤≥≠×\\]/.test(node.value) ? '&#93;' : '\\]';
  return defaultHandlers
    .text(node, parent, state, info)
    .replace(
      ESCAPE,
      (escape, needless?: string) => needless?.slice(1) ?? (escape === '\\]' ? bracket : escape),
    )
    .replaceAll('$', DOLLAR);
};

/** The sign of a mark, a line break in a cell, or a formula between its dollars. */
const writeVerbatim: Handle = ({ value }: Verbatim, _, { stack }, { after }) => {
  const [, fence, tex] = /^(\$\$?)(.+)\1$/.exec(value) ?? [];
  const inCell = stack.includes('tableCell');
  return tex && (fence === '$' || inCell) ? inlineFormula(tex, after.replace(DOLLAR, '$'), inCell) : value;
};

const OPTIONS: Options = {
  bullet: '-',
  rule: '-',
  listItemIndent: 'one',
  handlers: { text: writeText },
  unsafe: [{ character: '\\', after: 'begin\\{', inConstruct: 'phrasing' }],
  extensions: [
    // With every cell counted as equally wide, none is padded, so that one long cell does not stretch its column.
    gfmTableToMarkdown({ stringLength: () => 3 }),
    gfmStrikethroughToMarkdown(),
    gfmTaskListItemToMarkdown(),
    gfmFootnoteToMarkdown(),
  ],
};

/** Prices stay as they are, unless something in their paragraph would pair up as a formula. */
function withDollars(paragraph: string): string {
  const plain = paragraph.replaceAll(DOLLAR, '$');
  const pairsUp = [...plain.matchAll(/\$/g)].some(
    ({ index }) => plain[index + 1] === '$' || readFormula(plain, index),
  );
  return pairsUp ? paragraph.replaceAll(DOLLAR, '\\$') : plain;
}

export function writeMarkdown(children: RootContent[]): string {
  const root: Root = { type: 'root', children };
  writeDelimiters(root);
  const written = toMarkdown(root, OPTIONS).trimEnd();
  return written.split('\n\n').map(withDollars).join('\n\n');
}
