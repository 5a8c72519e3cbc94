/** Bold, italic, strikethrough and code. */
import {
  EditorSelection,
  type ChangeSpec,
  type EditorState,
  type SelectionRange,
  type StateCommand,
} from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';
import { CJK } from '$lib/markdown/bare-links';
import type { Span } from '../syntax/sections';
import { apply, nodeAround, treeOf } from './apply';
import { pendingMarks, togglePending } from './pending';
import { prefixOf } from './prefix';
import { contentOf, marksOf, nodesIn, piecesOf, runsOf, type Run } from './runs';

const MARKS = { StrongEmphasis: '**', Emphasis: '*', Strikethrough: '~~', InlineCode: '`' };

export type InlineStyle = keyof typeof MARKS;

const PUNCTUATION = /[\p{P}\p{S}]/u;
const VERBATIM = /Code(Block)?$|Math$|^URL$|^FrontMatter$/;
const LETTER = /[\p{L}\p{N}]/u;
/** The pressed state of a button is judged from this many lines or cells. */
const MAX_RUNS_READ = 50;

function styledIn(run: Run, style: InlineStyle): SyntaxNode[] {
  return nodesIn(run).filter(({ name }) => name === style);
}

function hasStyle(state: EditorState, run: Run, style: InlineStyle): boolean {
  const styled = styledIn(run, style);
  return piecesOf(state, run, () => true).every((piece) =>
    styled.some(({ from, to }) => from <= piece.from && piece.to <= to),
  );
}

/** A selection within a link's address, or within a mark, has no text that could have a style. */
function textRunsOf(state: EditorState, range: Span, limit?: number): Run[] {
  return runsOf(state, range, limit).filter((run) => piecesOf(state, run, () => true).length > 0);
}

function styledAt(state: EditorState, position: number, style: InlineStyle): SyntaxNode | undefined {
  return nodeAround(treeOf(state), position, 0, new RegExp(`^${style}$`));
}

/** Whether all of the selection has the style. */
export function isStyled(state: EditorState, style: InlineStyle): boolean {
  const { main } = state.selection;
  if (state.field(pendingMarks, false)?.includes(MARKS[style])) return true;
  if (main.empty) return !!styledAt(state, main.head, style);
  const runs = textRunsOf(state, main, MAX_RUNS_READ);
  return runs.length > 0 && runs.every((run) => hasStyle(state, run, style));
}

/** A mark between a letter and punctuation is no mark, so that punctuation stays outside. */
function flanked(state: EditorState, { from, to }: Span, mark: string): Span {
  const at = (position: number): string => state.sliceDoc(Math.max(0, position), position + 1);
  const blocks = (inner: string, outer: string): boolean =>
    PUNCTUATION.test(inner) &&
    !/[*_~`[\]$\\]/.test(inner) &&
    LETTER.test(outer) &&
    !(mark.length > 1 && CJK.test(inner + outer));
  if (blocks(at(from), at(from - 1))) while (from < to && /[\p{P}\p{S}\s]/u.test(at(from))) from++;
  if (blocks(at(to - 1), at(to)) && at(to - 1) !== ')')
    while (from < to && /[\p{P}\p{S}\s]/u.test(at(to - 1))) to--;
  return { from, to };
}

function wrap(state: EditorState, run: Run, style: InlineStyle): ChangeSpec[] {
  // Code cannot hold other marks, so it goes inside them.
  const isCode = style === 'InlineCode';
  const splitsAt = (node: SyntaxNode): boolean =>
    node.name !== style && (isCode || node.from < run.from || node.to > run.to);
  return piecesOf(state, run, splitsAt, style).map((piece) => {
    const { from, to } = isCode ? piece : flanked(state, piece, MARKS[style]);
    if (from >= to) return [];
    const hasCode = isCode && styledIn(run, style).length > 0;
    const ticks = isCode && !hasCode ? (state.sliceDoc(from, to).match(/`+/g) ?? []) : [];
    const mark = MARKS[style] + ticks.reduce((a, b) => (b.length > a.length ? b : a), '');
    const pad = ticks.length ? ' ' : '';
    return [
      { from, insert: mark + pad },
      { from: to, insert: pad + mark },
    ];
  });
}

/** Styled text that the run overlaps or touches joins it. */
function addStyle(state: EditorState, run: Run, style: InlineStyle): ChangeSpec[] {
  if (hasStyle(state, run, style)) return [];
  const joined = styledIn({ ...run, from: run.from - 1, to: run.to + 1 }, style);
  const from = Math.min(run.from, ...joined.map((node) => node.from));
  const to = Math.max(run.to, ...joined.map((node) => node.to));
  return [joined.map(marksOf), wrap(state, { ...run, from, to }, style)];
}

/** What lies outside the runs keeps the style. */
function removeStyle(state: EditorState, runs: Run[], style: InlineStyle): ChangeSpec[] {
  const selected = new Map<number, [SyntaxNode, Run]>();
  for (const run of runs)
    for (const node of styledIn(run, style))
      selected.set(node.from, [node, { ...run, from: selected.get(node.from)?.[1].from ?? run.from }]);
  return [...selected.values()].map(([node, run]) => {
    const { from, to } = contentOf(node);
    const rest = [
      { ...run, from, to: run.from },
      { ...run, from: run.to, to },
    ];
    return [
      marksOf(node),
      rest.filter((part) => part.from < part.to).map((part) => wrap(state, part, style)),
    ];
  });
}

interface Toggled {
  changes?: ChangeSpec;
  range: SelectionRange;
}

function toggleRange(state: EditorState, range: SelectionRange, style: InlineStyle): Toggled {
  const runs = textRunsOf(state, range);
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return { range };
  const isOn = runs.every((run) => hasStyle(state, run, style));
  const changes = state.changes(
    isOn ? removeStyle(state, runs, style) : runs.map((run) => addStyle(state, run, style)),
  );
  const [from, to] = [changes.mapPos(first.from, 1), changes.mapPos(last.to, -1)];
  return {
    changes,
    range: range.head < range.anchor ? EditorSelection.range(to, from) : EditorSelection.range(from, to),
  };
}

/** At a cursor, the style is for the word around it, or else for what is typed next. */
function toggleAtCursor(state: EditorState, at: number, style: InlineStyle): Toggled {
  const mark = MARKS[style];
  const line = state.doc.lineAt(at);
  const [before, after] = [line.text.slice(0, at - line.from), line.text.slice(at - line.from)];
  const cursor = (position: number): SelectionRange => EditorSelection.cursor(position);
  const mapped = (spec: ChangeSpec | undefined): Toggled => ({
    changes: spec,
    range: cursor(state.changes(spec).mapPos(at)),
  });

  const node = styledAt(state, at, style);
  if (node)
    return /^[*_~`]*$/.test(state.sliceDoc(at, node.to)) ? { range: cursor(node.to) } : mapped(marksOf(node));

  const closers = /^[*~`]*/.exec(after)?.[0] ?? '';
  const openers = [...closers].reverse().join('');
  const isOpen = style === 'Emphasis' ? closers.replaceAll('**', '').includes('*') : closers.includes(mark);
  if (isOpen && before.endsWith(openers)) {
    const index = closers.indexOf(mark);
    const changes = [index, -index - mark.length].map((offset) => ({
      from: at + offset,
      to: at + offset + mark.length,
    }));
    return { changes, range: cursor(at - mark.length) };
  }
  // A space has been typed before the closing marks, where they do not count.
  const spaces = before.length - before.trimEnd().length;
  if (isOpen && spaces && before.includes(openers) && !LETTER.test(after.charAt(closers.length))) {
    const changes = [
      { from: at - spaces, insert: closers },
      { from: at, to: at + closers.length },
    ];
    return { changes, range: cursor(at + closers.length) };
  }
  if (nodeAround(treeOf(state), at, 0, VERBATIM)) return { range: cursor(at) };
  const word = state.wordAt(at);
  if (word && word.from < at && at < word.to && !CJK.test(before.slice(-1)))
    return mapped(toggleRange(state, word, style).changes);
  return { changes: { from: at, insert: mark + mark }, range: cursor(at + mark.length) };
}

/** Whether the only cursor is at the start of a line's text, in an editor that holds marks back there. */
function holdsMarksBack(state: EditorState): boolean {
  const { main, ranges } = state.selection;
  if (!state.field(pendingMarks, false) || !main.empty || ranges.length > 1) return false;
  const line = state.doc.lineAt(main.head);
  if (main.head !== line.from + prefixOf(line.text).length) return false;
  const tree = treeOf(state);
  return !nodeAround(tree, main.head, 0, VERBATIM) && !nodeAround(tree, main.head, 0, /Emphasis$|^Strike/);
}

export function toggleStyle(style: InlineStyle): StateCommand {
  return (target) => {
    const { state } = target;
    if (holdsMarksBack(state)) return apply(target, { effects: togglePending.of(MARKS[style]) });
    const toggle = (range: SelectionRange): Toggled =>
      range.empty ? toggleAtCursor(state, range.head, style) : toggleRange(state, range, style);
    return apply(target, state.changeByRange(toggle));
  };
}
