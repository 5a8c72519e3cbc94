import { syntaxTree } from '@codemirror/language';
import type { EditorState, Line } from '@codemirror/state';
import { Decoration, type DecorationSet } from '@codemirror/view';
import { LIMITS } from '$lib/markdown/limits';
import type { Span } from '../../syntax/sections';
import type { CodeColours } from './code';
import { Drawing } from './drawing';
import { INLINE_RULES } from './inlines';
import { CODE_BLOCKS, directionOfLine, drawLine, type Row } from './lines';
import { isContainer } from './prefix';
import { isReplaced } from './widgets';

const HOLDS_INLINES = /^(?:Paragraph|Task|TableRow|\w+Heading\d)$/;

/** The decorations of some lines, which follow each other but for any that a widget stands for. */
export function draw(state: EditorState, lines: Line[], viewport: Span, colours: CodeColours): DecorationSet {
  const drawing = new Drawing(state);
  const rows = lines.map((line): Row => ({ line, containers: [] }));
  let first = 0;
  let depth = 0;
  colours.startDrawing();

  syntaxTree(state).iterate({
    ...viewport,
    enter(ref) {
      if (!ref.type.is('Block')) {
        const goesOn = depth < LIMITS.depth && (INLINE_RULES[ref.name]?.(drawing, ref.node) ?? true);
        if (goesOn) depth++;
        return goesOn;
      }
      const { node, name } = ref;
      const isLeaf = ref.type.is('LeafBlock');
      if (!isLeaf && !isContainer(ref)) return true;
      if (isLeaf && !HOLDS_INLINES.test(name) && isReplaced(state, node)) return false;
      if (CODE_BLOCKS.test(name)) colours.draw(drawing, node, viewport);
      while ((rows[first]?.line.to ?? Infinity) < node.from) first++;
      for (let index = first, row; (row = rows[index]) && row.line.from <= node.to; index++) {
        if (isLeaf) row.leaf = node;
        else row.containers.push(node);
      }
      return !isLeaf || HOLDS_INLINES.test(name);
    },
    leave: (ref) => void (ref.type.is('Block') || depth--),
  });

  // A line without words, such as a new one, runs as the line above it does.
  let direction = 'ltr';
  for (const row of rows) {
    if (!row.leaf || HOLDS_INLINES.test(row.leaf.name)) direction = directionOfLine(row.line) ?? direction;
    drawLine(drawing, row, direction);
  }
  return Decoration.set(drawing.ranges, true);
}
