/** The block rules that bring the editor's parser in line with the app's grammar in `markdown/`. */
import type { Input } from '@lezer/common';
import type { BlockContext, Element, Line, MarkdownConfig } from '@lezer/markdown';
import { holdsFences } from '$lib/markdown/fences';
import { FOOTNOTE_DEFINITION } from '$lib/markdown/footnotes';
import { splitFrontMatter } from '$lib/markdown/front-matter';
import { linesOfFormula } from '$lib/markdown/grammar';
import { LIMITS } from '$lib/markdown/limits';
import { opensFormula } from '$lib/markdown/math-block';

const MAX_FRONT_MATTER = 20_000;
/** A longer paragraph is parsed in parts, because some of the library's rules read all of it again at each line. */
const MAX_PARAGRAPH = 20_000;
const SHORT_FORMULA = 300;
const FENCE = /^(`{3,}|~{3,})(.*)/;

/** The text of each parse, for the rules that look further ahead than one line. */
const inputs = new WeakMap<object, Input>();

function textAhead(cx: BlockContext, from: number, length: number): string {
  const input = inputs.get(cx);
  return input?.read(from, Math.min(input.length, from + length)) ?? '';
}

/** Whether the line goes on with all the quotes and list items that are open. */
function staysInside(cx: BlockContext, line: Line): boolean {
  return (line as Line & { depth: number }).depth >= cx.depth;
}

/** Makes a block of this line and those that follow, up to the one that `isLast` accepts. */
function takeLines(
  cx: BlockContext,
  line: Line,
  type: string,
  isLast: () => boolean,
  children: Element[] = [],
): true {
  const from = cx.lineStart + line.pos;
  for (;;) {
    const isDone = isLast();
    if (!cx.nextLine() || isDone || !staysInside(cx, line)) break;
    children.push(...line.markers);
  }
  cx.addElement(cx.elt(type, from, cx.prevLineEnd(), children));
  return true;
}

/** How many lines the formula that starts on this line takes, by the app's own grammar. It is zero if none does. */
function formulaLines(cx: BlockContext, line: Line): number {
  if (!opensFormula(line.text.slice(line.pos))) return 0;
  const margin = new RegExp(`^[> \\t]{0,${line.basePos}}`, 'gm');
  const within = (length: number): number => {
    const ahead = textAhead(cx, cx.lineStart + line.pos, length);
    const lines = ahead.length < length ? ahead : ahead.slice(0, ahead.lastIndexOf('\n') + 1);
    return linesOfFormula(line.basePos ? lines.replace(margin, '') : lines);
  };
  // An edit of any text that is read here has this line parsed again, so a short look comes first.
  return within(SHORT_FORMULA) || within(LIMITS.formula);
}

function frontMatterLines(cx: BlockContext): number {
  const text = textAhead(cx, 0, MAX_FRONT_MATTER).replace(/^\ufeff|\r/g, '');
  const fenced = text.slice(0, text.length - splitFrontMatter(text).body.length);
  return fenced ? fenced.trimEnd().split('\n').length : 0;
}

/** A Markdown block may hold fences of its own length. */
function fenceOfFences(cx: BlockContext, line: Line): boolean {
  const [, marker, info = ''] = FENCE.exec(line.text.slice(line.pos)) ?? [];
  if (!marker || !holdsFences(info.trim())) return false;
  const markAt = (length: number): Element =>
    cx.elt('CodeMark', cx.lineStart + line.pos, cx.lineStart + line.pos + length);
  const opener = markAt(marker.length);
  const children = [opener, cx.elt('CodeInfo', opener.to, opener.to + info.length)];
  let depth = 0;
  const isLast = (): boolean => {
    const [, marks = '', rest = ''] = FENCE.exec(line.text.slice(line.pos)) ?? [];
    if (!marks.startsWith(marker) || line.indent >= line.baseIndent + 4) return false;
    if (rest.trim()) depth += Number(marks === marker && !rest.includes('`'));
    else depth = marks === marker ? depth - 1 : 0;
    if (depth === 0) children.push(markAt(marks.length));
    return depth === 0;
  };
  return takeLines(cx, line, 'FencedCode', isLast, children);
}

function footnoteMark(line: Line): string | undefined {
  return FOOTNOTE_DEFINITION.exec(line.text.slice(line.pos))?.[0];
}

export const blocks: MarkdownConfig = {
  defineNodes: [
    { name: 'FrontMatter', block: true },
    { name: 'TooDeep', block: true },
    { name: 'BlockMath', block: true },
    {
      name: 'Footnote',
      block: true,
      composite(_, line) {
        if (line.next >= 0 && line.indent < line.baseIndent + 2) return false;
        line.moveBaseColumn(line.baseIndent + 2);
        return true;
      },
    },
    'FootnoteMark',
  ],
  wrap(parse, input) {
    inputs.set(parse, input);
    return parse;
  },
  parseBlock: [
    {
      name: 'FrontMatter',
      before: 'IndentedCode',
      parse(cx, line) {
        if (cx.lineStart > 0 || !/^\ufeff?---\s*$/.test(line.text)) return false;
        let lines = frontMatterLines(cx);
        return lines > 0 && takeLines(cx, line, 'FrontMatter', () => --lines === 0);
      },
    },
    {
      name: 'ByteOrderMark',
      before: 'IndentedCode',
      parse(cx, line) {
        if (cx.lineStart + line.pos > 0 || line.next !== 0xfeff) return false;
        line.moveBase(1);
        return null;
      },
    },
    {
      name: 'Limits',
      before: 'IndentedCode',
      parse: (cx, line) => cx.depth > LIMITS.depth && takeLines(cx, line, 'TooDeep', () => true),
      endLeaf: (cx, line, leaf) => cx.lineStart - leaf.start > MAX_PARAGRAPH && !line.text.includes('|'),
    },
    { name: 'FenceOfFences', before: 'FencedCode', parse: fenceOfFences },
    {
      name: 'BlockMath',
      after: 'FencedCode',
      parse(cx, line) {
        let lines = formulaLines(cx, line);
        return lines > 0 && takeLines(cx, line, 'BlockMath', () => --lines === 0);
      },
      endLeaf: (cx, line) => formulaLines(cx, line) > 0,
    },
    {
      name: 'Footnote',
      after: 'FencedCode',
      parse(cx, line) {
        const mark = footnoteMark(line);
        if (!mark) return false;
        const from = cx.lineStart + line.pos;
        cx.startComposite('Footnote', line.pos);
        cx.addElement(cx.elt('FootnoteMark', from, from + mark.trimEnd().length));
        line.moveBase(line.pos + mark.length);
        return null;
      },
      endLeaf: (_, line) => footnoteMark(line) !== undefined,
    },
  ],
};
