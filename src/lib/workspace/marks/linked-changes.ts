/** Joins changes that only make sense together, so that reverting one cannot leave half of a construct behind. */
import { firstIndexWhere } from '$lib/base/binary-search';
import { edited, inverted, type Edit } from '../merging/edits';
import type { Span } from './characters';

/** The indexes of two changes that are one, with all those between them. */
type Link = [first: number, last: number];

/** This much of the text on each side tells a mark from a bullet, a price or a part of a name. */
const CONTEXT = 12;
/** Two lines are compared by no more than this on each side of a change. */
const LINE_CONTEXT = 200;
const MARKS = /<\/?[a-z][\w-]*|[()[\]{}“”«»]|"""|"|`+|\*+|_+|~~+|\$\$|\$(?!\d+\b)/gi;
const CODE_MARKS = /<\/?[a-z][\w-]*|[()[\]{}]|"""|'''|`|\/\*|\*\//gi;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{', '”': '“', '»': '«', '*/': '/*' };
/** In prose, any other mark is closed within its paragraph. */
const SPANS_PARAGRAPHS = /^(?:```|~~~|\$\$|"""|[{<])/;
const RULER = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;
const FENCE = /^[\s>]*(`{3,}|~{3,})/;

/** `changes` lead from `before` to `after`. */
export function joinLinked(before: string, after: string, changes: Edit[], prose: boolean): Edit[] {
  if (changes.length < 2) return changes;
  const links = [
    ...pairedMarks(before, after, changes, prose),
    ...reindented(before, changes),
    ...(prose ? [...reshaped(before, changes), ...reshaped(after, inverted(before, changes))] : []),
  ];
  const reach = changes.map((_, index) => index);
  for (const [first, last] of links) reach[first] = Math.max(reach[first] ?? 0, last);
  const joined: Edit[] = [];
  for (let first = 0, last = 0; first < changes.length; first = ++last) {
    for (let index = first; index <= last; index++) last = Math.max(last, reach[index] ?? 0);
    const group = changes.slice(first, last + 1);
    const [from, to] = [group[0]?.from ?? 0, group.at(-1)?.to ?? 0];
    joined.push({ from, to, text: edited(before, group, from, to) });
  }
  return joined;
}

/** Links a change that leaves a bracket, a tag, a fence or an emphasis open to the one that closes it. */
function pairedMarks(before: string, after: string, changes: Edit[], prose: boolean): Link[] {
  const closedTags = new Set(`${before} ${after}`.match(/<\/[a-z][\w-]*/gi));
  const openers = new Set(Object.values(OPENERS));
  const open = new Map<string, { first: number; depth: number }>();
  const links: Link[] = [];

  for (const [index, { from, to, text }] of changes.entries()) {
    if (prose && /\n[ \t]*\n/.test(before.slice(changes[index - 1]?.to ?? from, from)))
      for (const mark of open.keys()) if (!SPANS_PARAGRAPHS.test(mark)) open.delete(mark);
    const [head, tail] = [before.slice(Math.max(0, from - CONTEXT), from), before.slice(to, to + CONTEXT)];
    const growth = new Map<string, number>();
    const count = (part: string, sign: number): void => {
      for (const mark of marksIn(head + part + tail, prose)) {
        const opener = mark.startsWith('</') ? mark.replace('/', '') : OPENERS[mark];
        growth.set(opener ?? mark, (growth.get(opener ?? mark) ?? 0) + (opener ? -sign : sign));
      }
    };
    count(before.slice(from, to), -1);
    count(text, 1);
    for (const [mark, grown] of growth) {
      const isTag = mark.startsWith('<');
      if (isTag && !closedTags.has(mark.replace('<', '</'))) continue;
      const { first, depth } = open.get(mark) ?? { first: index, depth: 0 };
      const left = isTag || openers.has(mark) ? depth + grown : (depth + grown) % 2;
      if (left !== 0) open.set(mark, { first, depth: left });
      else if (open.delete(mark)) links.push([first, index]);
    }
  }
  return links;
}

function marksIn(text: string, prose: boolean): string[] {
  return [...text.matchAll(prose ? MARKS : CODE_MARKS)].flatMap(({ 0: mark, index }) => {
    const sides = (text[index - 1] ?? ' ') + (text[index + mark.length] ?? ' ');
    const isPlain =
      (/^[*_]/.test(mark) && prose && /^\s\s$/.test(sides)) ||
      (mark[0] === '_' && /^[\p{L}\d]{2}$/u.test(sides));
    return isPlain ? [] : mark;
  });
}

/** Links a change of indentation to the changes on the lines next to it, such as the `try` and `except` around a block. */
function reindented(before: string, changes: Edit[]): Link[] {
  const shifts = changes.map((change) => shiftsLines(before, change));
  return changes.flatMap(({ from }, index): Link[] => {
    const previous = changes[index - 1];
    if (!previous || !(shifts[index - 1] || shifts[index])) return [];
    // A change that ends with a whole line leaves the next one untouched.
    const start = /[^\n]$/.test(previous.text) ? previous.to : Math.max(0, previous.to - 1);
    const hasLineBetween = /\n[ \t]*\S.*\n/.test(before.slice(start, from));
    return hasLineBetween ? [] : [[index - 1, index]];
  });
}

function shiftsLines(before: string, { from, to, text }: Edit): boolean {
  const head =
    before
      .slice(Math.max(0, from - LINE_CONTEXT), from)
      .split('\n')
      .at(-1) ?? '';
  const [tail = ''] = before.slice(to, to + LINE_CONTEXT).split('\n');
  const linesOf = (part: string): string[] => (head + part + tail).split('\n').filter((line) => line.trim());
  const [old, now] = [linesOf(before.slice(from, to)), linesOf(text)];
  const indentOf = (line = ''): number => line.search(/\S/);
  if (old.length === 1 && now.length === 1) return indentOf(old[0]) !== indentOf(now[0]);
  const [whole, trimmed] = [new Set(old), new Set(old.map((line) => line.trimStart()))];
  const kept = new Set(now);
  const stayed = new Set(old.filter((line) => kept.has(line)).map((line) => line.trimStart()));
  return now.some(
    (line) => !whole.has(line) && trimmed.has(line.trimStart()) && !stayed.has(line.trimStart()),
  );
}

/** Links all the changes in a table whose columns have changed, and in a fenced block whose language has. */
function reshaped(text: string, changes: Edit[]): Link[] {
  const touching = ({ from, to }: Span): Link => [
    firstIndexWhere(changes, (change) => change.to > from || change.from >= from),
    firstIndexWhere(changes, (change) => change.from > to) - 1,
  ];
  const editsIn = (line: Span): Edit[] => {
    const [first, last] = touching(line);
    // Lines that are added before or after it leave it as it is.
    return changes
      .slice(first, last + 1)
      .filter(
        ({ from, to, text: added }) =>
          from < to || !added.includes('\n') || (from > line.from && from < line.to),
      );
  };
  const lines = [...text.matchAll(/^.*$/gm)].map(({ 0: text, index }) => ({
    text,
    from: index,
    to: index + text.length,
  }));
  const cellsOf = (row: string): string =>
    String(
      row
        .split('|')
        .map((cell) => cell.trim())
        .sort(),
    );

  const links: Link[] = [];
  for (let at = 0, line = lines[0]; line; line = lines[++at]) {
    const fence = FENCE.exec(line.text)?.[1];
    const ruler = lines[at + 1];
    const edits = editsIn(line);
    let isReshaped = false;
    if (fence) {
      do at++;
      while (at < lines.length - 1 && !FENCE.exec(lines[at]?.text ?? '')?.[1]?.startsWith(fence));
      isReshaped = edits.length > 0;
    } else if (ruler && line.text.includes('|') && RULER.test(ruler.text)) {
      while (lines[at + 1]?.text.includes('|')) at++;
      const isReordered =
        edits.length > 0 && cellsOf(edited(text, edits, line.from, line.to)) === cellsOf(line.text);
      isReshaped = isReordered || editsIn(ruler).length > 0;
    }
    if (isReshaped) links.push(touching({ from: line.from, to: lines[at]?.to ?? text.length }));
  }
  return links;
}
