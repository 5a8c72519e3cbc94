/** The look of whole lines: headings, code, and the indents, bars and markers of lists, quotes and footnotes. */
import type { EditorState, Line } from '@codemirror/state';
import { Decoration } from '@codemirror/view';
import type { SyntaxNode } from '@lezer/common';
import { directionOf } from '$lib/markdown/words';
import { hasCursor } from './cursors';
import type { Drawing } from './drawing';
import { markerOf } from './markers';
import { followsWords, prefixOf } from './prefix';

/** A line on screen, with the blocks that it is part of. */
export interface Row {
  line: Line;
  /** The quotes, list items and footnotes around it, from the outside in. */
  containers: SyntaxNode[];
  leaf?: SyntaxNode;
}

/** In the text's font size, as in `prose.css`. */
const INDENTS: Record<string, number> = { Blockquote: 1.2, ListItem: 1.7, Footnote: 1.7 };
const SOURCE_BLOCKS = /^(?:HTMLBlock|CommentBlock|ProcessingInstructionBlock|TooDeep|BlockMath)$/;
export const CODE_BLOCKS = /^(?:FencedCode|CodeBlock|FrontMatter)$/;
const HEADING = /^(?:ATX|Setext)Heading(\d)$/;
const NOT_WORDS = /`[^`]*`|\$[^$]*\$|\]\([^)]*\)|https?:\S+|^\s*[-*+] \[x\]/gi;
const DIRECTION_SAMPLE = 600;

const inProse = (size: number): string => `calc(${size.toFixed(2)} * var(--prose-size))`;

export function directionOfLine({ text }: Line): 'ltr' | 'rtl' | undefined {
  const sample = text.slice(0, DIRECTION_SAMPLE);
  if (!/[\u0590-\ufefc]/.test(sample)) return /\p{L}/u.test(sample) ? 'ltr' : undefined;
  return directionOf({
    kind: 'paragraph',
    children: [{ kind: 'text', text: sample.replace(NOT_WORDS, ' ') }],
  });
}

/**
 * An empty line between two blocks is only as high as the space between them in Preview. In a run of empty lines, the
 * one on which Enter has just put the cursor has its full height.
 */
function isGap({ doc }: EditorState, { number }: Line): boolean {
  const isEmpty = (at: number): boolean => at < 1 || at > doc.lines || /^[\s>]*$/.test(doc.line(at).text);
  return number < doc.lines && (!isEmpty(number + 1) || (!isEmpty(number - 1) && isEmpty(number + 2)));
}

/** A dash typed under a paragraph underlines it, but is more likely the start of a list. */
export function headingLevel(state: EditorState, node: SyntaxNode): string | undefined {
  const underline = node.name === 'SetextHeading2' ? node.lastChild : null;
  if (underline && underline.to - underline.from === 1 && hasCursor(state, underline.from, node.to))
    return undefined;
  return HEADING.exec(node.name)?.[1];
}

/** The classes and attributes that a line takes from its own block. */
function leafLook(drawing: Drawing, line: Line, leaf: SyntaxNode): Record<string, string> {
  const [isFirst, isLast] = [leaf.from >= line.from, leaf.to <= line.to];
  const level = headingLevel(drawing.state, leaf);
  if (level && !isFirst && isLast) return { class: drawing.isOpen(leaf) ? '' : 'cm-underline' };
  if (level)
    return { class: `cm-h${level}${isFirst ? ' cm-heading' : ''}`, role: 'heading', 'aria-level': level };
  if (leaf.name === 'LinkReference') return { class: 'cm-definition', spellcheck: 'false' };
  const source = { dir: 'ltr', spellcheck: 'false' };
  if (SOURCE_BLOCKS.test(leaf.name)) return { ...source, class: 'cm-source' };
  if (!CODE_BLOCKS.test(leaf.name)) return {};
  return { ...source, class: `cm-code${isFirst ? ' cm-code-first' : ''}${isLast ? ' cm-code-last' : ''}` };
}

/** The indent is a clear border, since the editor draws selections by the padding of its first line. */
function indentStyle(containers: SyntaxNode[], direction: string): string {
  let indent = 0;
  const bars: string[] = [];
  for (const { name } of containers) {
    if (name === 'Blockquote') bars.push(`${direction === 'rtl' ? 'right' : 'left'} ${inProse(indent)} top`);
    indent += INDENTS[name] ?? 0;
  }
  const background = bars.map((place) => `var(--quote-bar) ${place} / 3px 100% no-repeat border-box`);
  return `--indent: ${inProse(indent)};${bars.length > 0 ? `background: ${background.join()}` : ''}`;
}

/** Draws the line's own look, and its marker in place of what precedes its text. */
export function drawLine(drawing: Drawing, { line, containers, leaf }: Row, direction: string): void {
  const { state } = drawing;
  const { end, marked } = prefixOf(
    state,
    line,
    containers,
    leaf !== undefined && CODE_BLOCKS.test(leaf.name),
  );
  const { class: own = '', ...attributes } = leaf ? leafLook(drawing, line, leaf) : { class: '' };
  const isOpen =
    end > line.from && (hasCursor(state, line.from, end - 1) || drawing.mustShow(line.from, end));
  const within = (name: string): boolean => containers.some((container) => container.name === name);
  const classes = [
    own,
    !leaf && !marked && !isOpen && end === line.to && isGap(state, line) && 'cm-gap',
    containers.length > 0 && 'cm-indented',
    within('Blockquote') && 'cm-quoted',
    within('Footnote') && 'cm-note',
    marked && followsWords(state.doc, line) && 'cm-next-item',
  ];
  drawing.add(
    Decoration.line({
      class: classes.filter(Boolean).join(' '),
      attributes: {
        dir: direction,
        ...attributes,
        ...(containers.length > 0 && { style: indentStyle(containers, direction) }),
      },
    }),
    line.from,
  );
  if (end === line.from) return;
  if (isOpen) return drawing.add(Decoration.mark({ class: 'cm-mark cm-prefix' }), line.from, end);
  const inside = marked ? containers.slice(containers.indexOf(marked) + 1) : [];
  const outdent = inProse(inside.reduce((sum, { name }) => sum + (INDENTS[name] ?? 0), 0));
  drawing.add(Decoration.replace({ widget: marked && markerOf(drawing, marked, outdent) }), line.from, end);
}
