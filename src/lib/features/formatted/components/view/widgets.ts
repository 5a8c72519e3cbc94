/**
 * Widgets that stand for whole nodes, such as pictures and formulas. They can span lines and set a line's height, so they
 * are kept for the whole document, and only those near a change or a cursor are made again.
 */
import { syntaxTree } from '@codemirror/language';
import {
  Facet,
  Prec,
  RangeSet,
  StateField,
  type EditorState,
  type Range,
  type Transaction,
} from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet, type WidgetType } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { mustShowSource, shownAsSource } from '$lib/ui/canvas/editor/shown-as-source';
import { definitions } from '../../syntax/definitions';
import { differingSpans, type Span } from '../../syntax/sections';
import { cursorsOf, hasCursor } from './cursors';

export interface NodeWidget {
  /** The name of the syntax node. */
  node: string;
  /** It may depend on the node's own text and on `definitions`. Without a widget, the node stays text. */
  widget(node: SyntaxNode, state: EditorState): WidgetType | undefined;
  /** What is shown while the cursor is in the node: its source, its source and then the widget, or still the widget. */
  atCursor: 'source' | 'both' | 'widget';
}

/** Add `nodeWidgets.of({ … })` to the editor to show a kind of node as a widget. */
export const nodeWidgets = Facet.define<NodeWidget, Map<string, NodeWidget>>({
  combine: (kinds) => new Map(kinds.map((kind) => [kind.node, kind])),
});

function wholeLines({ doc }: EditorState, { from, to }: Span): Span {
  return { from: doc.lineAt(from).from, to: doc.lineAt(to).to };
}

function decorate(state: EditorState, node: SyntaxNode, kind: NodeWidget): Range<Decoration> | undefined {
  const widget = kind.widget(node, state);
  if (!widget) return undefined;
  const { atCursor } = kind;
  const { from, to } = node;
  const isOpen = (atCursor !== 'widget' && hasCursor(state, from, to)) || mustShowSource(state, from, to);
  if (!isOpen) return Decoration.replace({ widget }).range(from, to);
  return atCursor === 'both' ? Decoration.widget({ widget, side: 1 }).range(to) : undefined;
}

/** Makes the widgets of a span's lines again, and of any other lines that those widgets reach. */
function renew(widgets: DecorationSet, state: EditorState, span: Span): DecorationSet {
  const kinds = state.facet(nodeWidgets);
  const { from, to } = wholeLines(state, span);
  const reach = { from, to };
  const add: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    from,
    to,
    enter(ref) {
      const kind = kinds.get(ref.name);
      if (!kind) return true;
      const decoration = decorate(state, ref.node, kind);
      if (decoration) add.push(decoration);
      reach.from = Math.min(reach.from, ref.from);
      reach.to = Math.max(reach.to, ref.to);
      return decoration?.from !== ref.from;
    },
  });
  if (reach.from < from || reach.to > to) return renew(widgets, state, reach);
  return widgets.update({ add, sort: true, filter: () => false, filterFrom: from, filterTo: to });
}

/** The spans whose widgets a transaction may have changed, in order and apart. */
function staleSpans({ startState, state, changes, docChanged }: Transaction): Span[] {
  const spans: Span[] = [];
  const add = (from: number, to = from): void => void spans.push({ from, to });
  if (syntaxTree(startState) !== syntaxTree(state)) {
    const [, { from, to }] = differingSpans(syntaxTree(startState), syntaxTree(state));
    add(from, to);
  }
  changes.iterChangedRanges((_from, _to, from, to) => add(from, to));
  if (docChanged || cursorsOf(startState) !== cursorsOf(state)) {
    for (const position of cursorsOf(startState)) add(changes.mapPos(position));
    for (const position of cursorsOf(state)) add(position);
  }
  const [before, after] = [startState.facet(shownAsSource), state.facet(shownAsSource)];
  if (before !== after)
    RangeSet.compare(before, after, changes, { compareRange: add, comparePoint: add, boundChange: add });

  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && span.from <= state.doc.lineAt(last.to).to) last.to = Math.max(last.to, span.to);
    else merged.push(span);
  }
  return merged;
}

function create(state: EditorState): DecorationSet {
  return renew(Decoration.none, state, { from: 0, to: state.doc.length });
}

export const widgets = StateField.define<DecorationSet>({
  create,
  update(value, transaction) {
    const { startState, state, changes } = transaction;
    const isAllStale =
      startState.facet(nodeWidgets) !== state.facet(nodeWidgets) ||
      startState.field(definitions, false) !== state.field(definitions);
    if (isAllStale) return create(state);
    return staleSpans(transaction).reduce((set, span) => renew(set, state, span), value.map(changes));
  },
  // Marks of a lower precedence wrap a widget that they cover.
  provide: (field) => [
    Prec.highest(EditorView.decorations.from(field)),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});

/** Whether a widget stands for this node at present. */
export function isReplaced(state: EditorState, { from, to }: Span): boolean {
  let found = false;
  state.field(widgets).between(from, from, (start, end) => void (found ||= start <= from && end >= to));
  return found;
}
