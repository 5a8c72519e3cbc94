/** Headings, lists and quotes. Each command works on the lines of the selection. */
import type { ChangeSpec, EditorState, Line, StateCommand } from '@codemirror/state';
import type { SyntaxNode, Tree } from '@lezer/common';
import { apply, nodeAround, treeOf, type Target } from './apply';
import { prefixOf, type BlockStyle, type Prefix } from './prefix';

/** Blocks whose lines have no style. */
const VERBATIM =
  /^(?:FencedCode|CodeBlock|BlockMath|FrontMatter|Table|HorizontalRule|HTMLBlock|LinkReference)$/;

interface StyledLine extends Prefix {
  line: Line;
  isBlank: boolean;
}

function read(line: Line): StyledLine {
  const prefix = prefixOf(line.text);
  return { ...prefix, line, isBlank: prefix.style === 'paragraph' && prefix.length === line.length };
}

function lineOf({ doc }: EditorState, number: number): StyledLine | undefined {
  return number >= 1 && number <= doc.lines ? read(doc.line(number)) : undefined;
}

/** A selection that ends at the start of a line leaves that line out. */
function linesBetween({ doc }: EditorState, from: number, to: number): StyledLine[] {
  const [first, last] = [doc.lineAt(from).number, doc.lineAt(Math.max(from, to - 1)).number];
  return Array.from({ length: last - first + 1 }, (_, index) => read(doc.line(first + index)));
}

/** The style of the line where the selection starts. It reads only that line, so it can be asked at every key. */
export function blockAt({ doc, selection }: EditorState): Prefix {
  return prefixOf(doc.lineAt(selection.main.from).text);
}

/** A number that only looks like the mark of an item, such as a year that begins a paragraph's second line, is text. */
function asParsed(each: StyledLine, tree: Tree): StyledLine {
  const length = each.quote.length + each.indent.length;
  if (!/^\d/.test(each.item) || tree.resolveInner(each.line.from + length, 1).name === 'ListMark')
    return each;
  return { ...each, item: '', box: '', heading: '', length, style: 'paragraph' };
}

function change(target: Target, spec: ChangeSpec, gaps: ChangeSpec): true {
  const { state } = target;
  const changes = state.changes(spec);
  // The cursor goes after a new mark, but stays before a new blank line.
  const separated = state.changes(gaps).map(changes);
  const selection = state.selection.map(changes, 1).map(separated, -1);
  return apply(target, { changes: changes.compose(separated), selection });
}

/** A blank line after a line, so that the text under it does not run on as part of the same item or quote. */
function gapAfter({ line }: StyledLine, quote: string): ChangeSpec {
  return { from: line.to, insert: `\n${quote.trimEnd()}` };
}

/** The mark of a list item. It goes on from the item above, if that is of the same kind. */
function itemMark(style: BlockStyle, above: string): string {
  if (style === 'numbered') return `${(parseInt(above) || 0) + 1}${above.includes(')') ? ')' : '.'} `;
  return `${/^[-+*]/.exec(above)?.[0] ?? '-'} ${style === 'task' ? '[ ] ' : ''}`;
}

/** Gives the selected lines a style. If they all have it, they become paragraphs. */
export function toggleBlock(wanted: BlockStyle): StateCommand {
  return (target) => {
    const { state } = target;
    const tree = treeOf(state);
    const underlineOf = ({ line }: StyledLine): SyntaxNode | null | undefined =>
      nodeAround(tree, line.to, -1, /^SetextHeading/)?.lastChild;
    const { from, to } = state.selection.main;
    const takesStyle = (each: StyledLine): boolean =>
      !nodeAround(tree, each.line.to, -1, VERBATIM) &&
      !nodeAround(tree, each.line.to, -1, /^Footnote$/) &&
      underlineOf(each)?.to !== each.line.to;
    const selected = linesBetween(state, from, to)
      .filter(takesStyle)
      .map((each) => asParsed(each, tree));
    const lines = selected.length > 1 ? selected.filter(({ isBlank }) => !isBlank) : selected;
    const style = lines.every((each) => each.style === wanted) ? 'paragraph' : wanted;
    const level = Number(/\d/.exec(style)?.[0] ?? 0);
    const isList = style !== 'paragraph' && !level;
    const numbers = new Set(lines.map(({ line }) => line.number));

    const changes: ChangeSpec[] = [];
    const gaps: ChangeSpec[] = [];
    /** The latest item at each depth of the list, as it was and as it will be. */
    const open: { was: number; indent: number; mark: string }[] = [];
    for (const each of lines) {
      const { line, quote, indent, item } = each;
      const [above, below] = [lineOf(state, line.number - 1), lineOf(state, line.number + 1)];
      let prefix = level ? `${'#'.repeat(level)} ` : '';
      if (isList) {
        while ((open.at(-1)?.was ?? -1) > indent.length) open.pop();
        const sibling = open.at(-1)?.was === indent.length ? open.pop() : undefined;
        const parent = open.at(-1);
        const previous =
          sibling?.mark ?? (above?.indent === indent && !numbers.has(line.number - 1) ? above.item : '');
        const mark = each.style === style && style === 'task' ? item : itemMark(style, previous);
        const width =
          sibling?.indent ?? (parent ? parent.indent + parent.mark.indexOf(' ') + 1 : indent.length);
        open.push({ was: indent.length, indent: width, mark });
        prefix = ' '.repeat(width) + mark;
      }
      if (prefix !== line.text.slice(quote.length, each.length))
        changes.push({ from: line.from + quote.length, to: line.from + each.length, insert: prefix });

      const underline = underlineOf(each);
      const closer = each.heading && /\s+#+\s*$/.exec(line.text.slice(each.length));
      if (underline && underline.to === below?.line.to) changes.push({ from: line.to, to: underline.to });
      else if (closer) changes.push({ from: line.to - closer[0].length, to: line.to });
      const isOutside = (other: StyledLine | undefined): other is StyledLine =>
        !!other && !other.isBlank && !numbers.has(other.line.number) && !underline;
      if (style === 'paragraph' && item && isOutside(above)) gaps.push(gapAfter(above, quote));
      const runsOn = isList ? !item && below?.style === 'paragraph' : !level && !!item;
      if (runsOn && isOutside(below)) gaps.push(gapAfter(each, quote));
    }
    return change(target, changes, gaps);
  };
}

/** A table or a code block is quoted whole. */
export const toggleQuote: StateCommand = (target) => {
  const { state } = target;
  const { from, to } = state.selection.main;
  const blockAround = (position: number): SyntaxNode | undefined =>
    nodeAround(treeOf(state), state.doc.lineAt(position).to, -1, VERBATIM);
  const lines = linesBetween(
    state,
    blockAround(from)?.from ?? from,
    blockAround(Math.max(from, to - 1))?.to ?? to,
  );
  const isQuoted = lines.some(({ quote }) => quote) && lines.every(({ quote, isBlank }) => quote || isBlank);
  const changes = lines.map(({ line, quote, isBlank }): ChangeSpec => {
    if (isQuoted)
      return { from: line.from + Math.max(0, quote.lastIndexOf('>')), to: line.from + quote.length };
    return quote ? [] : { from: line.from, insert: isBlank && lines.length > 1 ? '>' : '> ' };
  });
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return false;
  const [above, below] = [lineOf(state, first.line.number - 1), lineOf(state, last.line.number + 1)];
  const gaps = [
    isQuoted && above?.quote && !above.isBlank ? gapAfter(above, '') : [],
    !isQuoted && below && !below.isBlank && !below.quote ? gapAfter(last, '') : [],
  ];
  return change(target, changes, gaps);
};
